import { Alert, Group, Stack, Text } from "@mantine/core";
import { IconCircleCheck } from "@tabler/icons-react";
import type { BlueprintDraft, BlueprintReadiness } from "@/api/schema";
import { plural, say, t } from "@/i18n";
import { TextLink } from "@/ui/links";
import { Section } from "@/ui/Page";

const thinShown = 12;

/** Says now, rather than when a student starts, whether the bank can carry the test. */
export function Readiness({ readiness, draft }: { readiness: BlueprintReadiness; draft: BlueprintDraft }) {
  const { ready, concepts, items, thin, notes } = readiness;
  return (
    <Section
      title={t("Is the bank ready?")}
      hint={[
        plural(concepts, "{{count}} concept", "{{count}} concepts"),
        plural(items, "{{count}} item", "{{count}} items"),
      ].join(" · ")}
    >
      <Stack gap="xs" role="status">
        {ready && thin.length === 0 && (draft.kind !== "ability" || notes.length === 0) && (
          <Group gap="xs" c="var(--good-ink)" wrap="nowrap">
            <IconCircleCheck size={20} />
            <Text size="sm">
              {draft.kind === "ability" ? t("Every item is calibrated.") : t("Every concept has enough items.")}
            </Text>
          </Group>
        )}
        {notes.map((note) => (
          <Text key={note.template} size="sm">
            {say(note)}
          </Text>
        ))}
        {thin.length > 0 && (
          <Alert color="yellow" role="note" p="sm">
            <Text size="sm" mb={4}>
              {plural(
                thin.length,
                "{{count}} concept has too few items, and may stay undecided:",
                "{{count}} concepts have too few items, and may stay undecided:",
              )}
            </Text>
            {thin.slice(0, thinShown).map((concept) => (
              <Group key={concept.id} justify="space-between" wrap="nowrap" py={2}>
                <TextLink
                  to="/banks/$bankId/items"
                  params={{ bankId: draft.bank_id }}
                  search={{ node: concept.id }}
                  target="_blank"
                  underline="always"
                  c="inherit"
                >
                  {concept.name}
                </TextLink>
                <Text size="sm" flex="none">
                  {t("{{items}} of {{needed}}", { items: concept.items, needed: concept.needed })}
                </Text>
              </Group>
            ))}
            {thin.length > thinShown && t("and {{count}} more", { count: thin.length - thinShown })}
          </Alert>
        )}
        {draft.kind === "practice" && (
          <Text size="sm" c="dimmed">
            {t("Practice shows the right answers. Assign it after a test on the same topics, not before.")}
          </Text>
        )}
      </Stack>
    </Section>
  );
}
