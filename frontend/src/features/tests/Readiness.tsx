import { Alert, Group, Stack, Text } from "@mantine/core";
import { IconCircleCheck } from "@tabler/icons-react";
import type { BlueprintDraft, BlueprintReadiness } from "@/api/schema";
import { decimal, plural, say, t } from "@/i18n";
import { Figures } from "@/ui/Figures";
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
            {t(
              "Practice shows the right answers. It leaves out exam-only items, and those that an exam has picked or reserved.",
            )}
          </Text>
        )}
      </Stack>
    </Section>
  );
}

export function FormSummary({ readiness: { suggested_length, points = 0, notes } }: { readiness: BlueprintReadiness }) {
  return (
    <Section title={t("The form")}>
      <Stack gap="xs" role="status">
        <Figures
          figures={[
            { label: t("Questions"), value: String(suggested_length) },
            { label: t("Points"), value: decimal(points) },
          ]}
        />
        {notes.map(say).map((note) => (
          <Text key={note} size="sm">
            {note}
          </Text>
        ))}
      </Stack>
    </Section>
  );
}
