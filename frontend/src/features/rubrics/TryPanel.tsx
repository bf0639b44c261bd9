import { Alert, Checkbox, Group, Slider, Stack, Text } from "@mantine/core";
import { messageOf } from "@/api/client";
import type { RubricDefinition } from "@/api/schema";
import { decimal, t } from "@/i18n";
import { Section } from "@/ui/Page";
import { FiredRules, Limiting, membershipsInWords } from "./Explanation";
import { GradeBadge, type Marks } from "./phrases";
import { stepOf } from "./shapes";
import type { useTrial } from "./useWorkbench";

/** What the teacher has set the sliders to. Null leaves a mark out. */
export type Settings = Record<string, number | null>;

export function marksOf({ criteria }: RubricDefinition, settings: Settings): Marks {
  const entries = criteria
    .filter(({ id }) => settings[id] !== null)
    .map(({ id, min, max }) => [id, Math.min(Math.max(settings[id] ?? min + 0.7 * (max - min), min), max)]);
  return Object.fromEntries(entries);
}

interface Props {
  definition: RubricDefinition;
  marks: Marks;
  trial: ReturnType<typeof useTrial>;
  onSet(settings: Settings): void;
}

export function TryPanel({ definition, marks, trial: { data, error }, onSet }: Props) {
  return (
    <Section title={t("Try it")} hint={t("Untick a mark to excuse it.")}>
      {definition.criteria.map((criterion, place) => {
        const { id, name, min, max } = criterion;
        const mark = marks[id];
        return (
          <Stack key={id} gap={4}>
            <Group justify="space-between" gap="xs" wrap="nowrap">
              <Checkbox
                size="xs"
                label={name}
                checked={mark !== undefined}
                onChange={() => onSet({ [id]: mark === undefined ? (min + max) / 2 : null })}
              />
              <Text size="xs" c="dimmed" ta="end">
                {mark === undefined
                  ? t("Excused")
                  : `${decimal(mark)} · ${membershipsInWords(criterion, data?.explanation.readings[place])}`}
              </Text>
            </Group>
            <Slider
              size="sm"
              thumbLabel={t("The mark for {{name}}", { name })}
              label={null}
              min={min}
              max={max}
              step={stepOf(criterion)}
              disabled={mark === undefined}
              value={mark ?? min}
              onChange={(value) => onSet({ [id]: value })}
            />
          </Stack>
        );
      })}
      {error && <Alert color="red">{messageOf(error)}</Alert>}
      {data && (
        <>
          <Group justify="space-between" role="status">
            {data.explanation.grade ? (
              <GradeBadge large grade={data.explanation.grade} of={data.definition} />
            ) : (
              <Text fw={600}>{t("No rule applies, so there is no grade.")}</Text>
            )}
            {data.mean && (
              <Text size="xs" c="dimmed">
                {t("Plain mean: {{score}}", { score: decimal(data.mean.score) })}
              </Text>
            )}
          </Group>
          <Limiting {...data} />
          <FiredRules {...data} size="xs" />
        </>
      )}
    </Section>
  );
}
