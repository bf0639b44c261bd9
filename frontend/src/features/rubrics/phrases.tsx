import { Badge } from "@mantine/core";
import type {
  RubricCondition,
  RubricCriterion,
  RubricDefinition,
  RubricGrade,
  RubricPick,
  RubricRule,
} from "@/api/schema";
import { decimal, percent, t } from "@/i18n";

/** Below this a share would be shown as 0%. */
export const noticeable = 0.005;

export type Marks = Record<string, number>;

export function nameIn(named: { id: string; name: string }[], id: string | undefined): string {
  return named.find((one) => one.id === id)?.name ?? "";
}

export function optionsOf(named: { id: string; name: string }[]) {
  return named.map(({ id, name }) => ({ value: id, label: name }));
}

function clause(d: RubricDefinition, { criterion: id, words, not }: RubricCondition): string {
  const criterion = d.criteria.find((c) => c.id === id);
  const [first, ...others] = (criterion?.words ?? [])
    .filter((word) => word.id in words)
    .map(({ id, name }) => ({ name, weight: words[id] ?? 0 }))
    .sort((a, b) => b.weight - a.weight)
    .filter(({ weight }, rank) => rank === 0 || weight >= noticeable)
    .map(({ name, weight }) => (weight === 1 ? name : t("{{name}} at {{share}}", { name, share: percent(weight) })));
  const phrase =
    others.length > 0 ? t("{{first}} (or {{others}})", { first: first ?? "", others: others.join(", ") }) : first;
  const params = { criterion: criterion?.name ?? "", words: phrase ?? "" };
  return not ? t("{{criterion}} is not {{words}}", params) : t("{{criterion}} is {{words}}", params);
}

export function sentence(d: RubricDefinition, rule: RubricRule): string {
  const level = nameIn(d.levels, rule.then);
  if (rule.if.length === 0) return t("Otherwise, the grade is {{level}}.", { level });
  const conditions = rule.if.map((condition) => clause(d, condition)).join(rule.or ? t(" or ") : t(" and "));
  return t("If {{conditions}}, the grade is {{level}}.", { conditions, level });
}

export function marksInWords(d: RubricDefinition, marks: Marks): string {
  return d.criteria
    .filter(({ id }) => id in marks)
    .map(({ id, name }) => `${name} ${decimal(marks[id] ?? 0)}`)
    .join(", ");
}

export function pickInWords({ words }: RubricCriterion, pick: RubricPick): string {
  const [first, second] = [nameIn(words, pick.word), nameIn(words, pick.and)];
  return second ? t("Between {{first}} and {{second}}", { first, second }) : first;
}

/** The colours of a level, from the worst to the best. */
export function toneOf(level: number, levels: number) {
  const share = level / (levels - 1);
  const tone = share < 0.2 ? "bad" : share < 0.7 ? "unsure" : "good";
  return { color: `var(--${tone}-ink)`, background: `var(--${tone}-wash)` };
}

export function GradeBadge({ grade, of, large }: { grade?: RubricGrade; of: RubricDefinition; large?: boolean }) {
  if (!grade) return "–";
  return (
    <Badge size={large ? "xl" : "lg"} radius="sm" miw="max-content" style={toneOf(grade.level, of.levels.length)}>
      {t("{{score}} · {{word}}", { score: decimal(grade.score), word: grade.word })}
    </Badge>
  );
}

export const inferences: Record<RubricDefinition["inference"], { label: string; description: string }> = {
  tsk: {
    label: t("Blend the rules’ scores (TSK)"),
    description: t(
      "Each level stands for a score. The grade is their mean, weighted by how strongly each rule applies.",
    ),
  },
  mamdani: {
    label: t("Balance the rules’ shapes (Mamdani)"),
    description: t("Each level is a shape, cut off at the strength of its best rule. The grade is where they balance."),
  },
  strongest: {
    label: t("The strongest rule wins"),
    description: t(
      "The level is that of the rule that applies most strongly. The other rules place the score within it.",
    ),
  },
};
