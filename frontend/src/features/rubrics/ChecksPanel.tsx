import { Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { IconAlertTriangle, IconCircleCheck } from "@tabler/icons-react";
import { api } from "@/api/queries";
import type { RubricDefinition, RubricDrop, RubricRepaired } from "@/api/schema";
import { decimal, percent, t } from "@/i18n";
import { confirm } from "@/ui/dialogs";
import { Section } from "@/ui/Page";
import type { Editing } from "./edit";
import { type Marks, marksInWords, nameIn } from "./phrases";
import { useFindings } from "./useWorkbench";

export function dropInWords(d: RubricDefinition, drop: RubricDrop): string {
  return t("With {{marks}}, raising {{name}} to {{better}} takes the grade from {{before}} to {{after}}.", {
    marks: marksInWords(d, drop.marks),
    name: nameIn(d.criteria, drop.criterion),
    better: decimal(drop.better),
    before: decimal(drop.before, drop.before - drop.after < 0.01 ? 5 : 2),
    after: decimal(drop.after, drop.before - drop.after < 0.01 ? 5 : 2),
  });
}

export function ChecksPanel({ definition, onChange, onShow }: Editing & { onShow(marks: Marks): void }) {
  const { data } = useFindings(definition);
  const offer = (repaired: RubricRepaired) =>
    confirm({
      title: t("Repair this rubric?"),
      text: t(
        "The rules become one for each word, their scores are blended (TSK), and the shapes and weights are fitted to the grades that it gives now. About {{share}} of students would keep their level. You can undo this.",
        { share: percent(repaired.agreement) },
      ),
      submit: t("Repair"),
      onConfirm: () => onChange(repaired.definition),
    });
  const repair = api.useMutation("post", "/api/v1/rubric-drafts/repair", { meta: { quiet: true }, onSuccess: offer });
  if (!data) return null;
  const { definition: d, lowest, highest } = data;
  const ends = { low: lowest ? decimal(lowest.score) : "–", high: highest ? decimal(highest.score) : "–" };
  const reach = t("Zero marks get {{low}}, and full marks {{high}}", ends);
  const fallsShort = lowest?.score !== d.min || highest?.score !== d.max;
  const checks: Check[] = [
    {
      good: t("The rules cover all marks"),
      bad: t("No rule applies, so there is no grade"),
      examples: data.gaps.map((marks) => ({ marks, words: marksInWords(d, marks) })),
    },
    {
      good: t("No rules conflict"),
      bad: t("Some rules conflict"),
      examples: data.conflicts.map(({ first, second, marks }) => ({
        marks,
        words: t("Rules {{first}} and {{second}} disagree about {{marks}}.", {
          first: first + 1,
          second: second + 1,
          marks: marksInWords(d, marks),
        }),
      })),
    },
    {
      good: t("Better work never gets a lower grade"),
      bad: t("A better mark can lower the grade"),
      examples: data.drops.map((drop) => ({ marks: drop.marks, words: dropInWords(d, drop) })),
    },
    { good: reach, bad: reach, examples: [], failed: fallsShort },
  ];
  return (
    <Section title={t("Checks")}>
      {checks.map((check) => (
        <CheckLine key={check.good} {...check} onShow={onShow} />
      ))}
      {data.blocked && (
        <Text size="sm" fw={600}>
          {t("This rubric cannot fill a column until it is repaired.")}
        </Text>
      )}
      {(data.drops.length + data.gaps.length > 0 || (fallsShort && !d.raw)) && (
        <Button variant="light" loading={repair.isPending} onClick={() => repair.mutate({ body: definition })}>
          {t("Repair…")}
        </Button>
      )}
    </Section>
  );
}

interface Check {
  good: string;
  bad: string;
  examples: { marks: Marks; words: string }[];
  failed?: boolean;
}

function CheckLine({
  good,
  bad,
  examples,
  failed = examples.length > 0,
  onShow,
}: Check & { onShow(marks: Marks): void }) {
  const Icon = failed ? IconAlertTriangle : IconCircleCheck;
  return (
    <Group gap="xs" wrap="nowrap" align="flex-start">
      <Icon size={18} color={failed ? "var(--bad-ink)" : "var(--good-ink)"} style={{ flex: "none" }} />
      <Stack gap={4}>
        <Text size="sm" fw={failed ? 600 : undefined}>
          {failed ? bad : good}
        </Text>
        {examples.slice(0, 3).map(({ marks, words }) => (
          <Anchor
            key={words}
            component="button"
            size="xs"
            ta="start"
            mih={24}
            title={t("Set the sliders to this")}
            onClick={() => onShow(marks)}
          >
            {words}
          </Anchor>
        ))}
      </Stack>
    </Group>
  );
}
