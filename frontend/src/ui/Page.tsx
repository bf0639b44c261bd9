import { Box, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconChevronLeft } from "@tabler/icons-react";
import type { LinkProps } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { t } from "@/i18n";
import { TextLink } from "./links";

interface PageProps {
  title: string;
  subtitle?: ReactNode;
  /** The screen above this one. */
  back?: { label: string; link: LinkProps };
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of every screen. */
export function Page({ title, subtitle, back, actions, children }: PageProps) {
  useDocumentTitle(t("{{title}} · Ogive", { title }));
  return (
    <Stack gap="lg">
      <Group justify="space-between" align="flex-end" className="no-print">
        <Box miw={0}>
          {back && (
            <TextLink {...back.link} activeOptions={{ exact: true }} fz="sm" display="flex" w="fit-content" mb={2}>
              <IconChevronLeft size={16} style={{ alignSelf: "center" }} />
              {back.label}
            </TextLink>
          )}
          <Title order={1} dir="auto">
            {title}
          </Title>
          {subtitle && (
            <Text component="div" c="dimmed" size="sm" mt={2}>
              {subtitle}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}

interface SectionProps {
  title: string;
  hint?: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** A titled card within a screen. */
export function Section({ title, hint, actions, children }: SectionProps) {
  return (
    <Paper component="section" p="md" aria-label={title}>
      <Stack gap="sm">
        <Group justify="space-between" align="flex-start">
          <Box flex={1} miw={180}>
            <Title order={2}>{title}</Title>
            {hint && (
              <Text size="sm" c="dimmed">
                {hint}
              </Text>
            )}
          </Box>
          {actions && <Group gap="xs">{actions}</Group>}
        </Group>
        {children}
      </Stack>
    </Paper>
  );
}
