import { Group, Text } from "@mantine/core";
import { t } from "@/i18n";
import logo from "./logo.svg";

export function Brand({ size = 28 }: { size?: number }) {
  return (
    <Group gap={8} wrap="nowrap">
      <img src={logo} alt="" width={size} height={size} />
      <Text span fw={700} fz={size * 0.7} c="var(--ink)">
        {t("Ogive")}
      </Text>
    </Group>
  );
}
