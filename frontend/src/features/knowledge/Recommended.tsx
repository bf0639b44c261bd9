import { Box, Button, Group, Paper, Text, Title } from "@mantine/core";
import { IconSparkles } from "@tabler/icons-react";
import { api, byId } from "@/api/queries";
import { t } from "@/i18n";

/** A student's one click to practice, in each subject that a teacher has opened for practice. */
export function Recommended({ tested }: { tested: boolean }) {
  const { data: subjects } = api.useQuery("get", "/api/v1/recommended-practice");
  const start = api.useMutation("post", "/api/v1/banks/{id}/recommended-practice", {
    meta: { quiet: true },
    onSuccess: ({ attempt_id }) => location.assign(`/play/${attempt_id}`),
  });
  if (!subjects) return null;
  if (subjects.length === 0) {
    return (
      tested && (
        <Group gap="xs" wrap="nowrap">
          <IconSparkles size={20} stroke={1.5} color="var(--brand-ink)" style={{ flex: "none" }} />
          <Text size="sm" c="dimmed">
            {t("For questions chosen for you, ask your teacher to assign recommended practice.")}
          </Text>
        </Group>
      )
    );
  }
  return (
    <Paper component="section" p="md" aria-label={t("Recommended practice")} bg="var(--brand-wash)">
      <Group>
        <IconSparkles size={32} stroke={1.5} color="var(--brand-ink)" />
        <Box flex={1} miw={160}>
          <Title order={2}>{t("Recommended practice")}</Title>
          <Text size="sm">{t("A few questions chosen for you. Pick a subject.")}</Text>
        </Box>
        <Group gap="xs">
          {subjects.map(({ id, name }) => (
            <Button
              key={id}
              size="md"
              variant="default"
              maw="100%"
              loading={start.isPending && start.variables.params.path.id === id}
              onClick={() => start.mutate(byId(id))}
            >
              {name}
            </Button>
          ))}
        </Group>
      </Group>
    </Paper>
  );
}
