import { Button, Center, Group, Loader, Stack, Text, ThemeIcon, Title } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { messageOf } from "@/api/client";
import { t } from "@/i18n";

export function Waiting() {
  return (
    <Center p="xl" role="status" aria-label={t("Loading")}>
      <Loader size="sm" />
    </Center>
  );
}

export function Failure({ error }: { error: unknown }) {
  return (
    <Stack align="center" p="xl" role="alert">
      <Title order={1} size="h2">
        {t("This could not be shown")}
      </Title>
      <Text>{messageOf(error)}</Text>
      <Group>
        <Button onClick={() => location.reload()}>{t("Try again")}</Button>
        <Button variant="default" component="a" href="/">
          {t("Home")}
        </Button>
      </Group>
    </Stack>
  );
}

interface EmptyProps {
  icon: Icon;
  title: string;
  text?: string;
  /** The next step. */
  children?: ReactNode;
}

export function Empty({ icon: Picture, title, text, children }: EmptyProps) {
  return (
    <Stack align="center" gap="xs" py={48} px="md" ta="center">
      <ThemeIcon variant="light" size={52} radius="xl">
        <Picture size={28} stroke={1.6} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      {text && (
        <Text c="dimmed" size="sm" maw={460}>
          {text}
        </Text>
      )}
      {children && <Group mt="xs">{children}</Group>}
    </Stack>
  );
}
