import { Group, SimpleGrid, Stack, Text, ThemeIcon } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import type { LinkProps } from "@tanstack/react-router";
import { t } from "@/i18n";
import { TextLink } from "@/ui/links";

export interface Step {
  title: string;
  text: string;
  done: boolean;
  link: LinkProps;
}

export function Steps({ steps }: { steps: Step[] }) {
  return (
    <SimpleGrid cols={{ base: 1, sm: 2, lg: steps.length }}>
      {steps.map(({ title, text, done, link }, place) => (
        <Group key={title} align="flex-start" wrap="nowrap" gap="sm">
          <ThemeIcon radius="xl" variant={done ? "filled" : "light"} fw={600}>
            {done ? <IconCheck size={16} role="img" aria-label={t("Done")} /> : place + 1}
          </ThemeIcon>
          <Stack gap={0}>
            <TextLink {...link} fw={600}>
              {title}
            </TextLink>
            <Text size="sm" c="dimmed">
              {text}
            </Text>
          </Stack>
        </Group>
      ))}
    </SimpleGrid>
  );
}
