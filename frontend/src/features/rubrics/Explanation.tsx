import { Group, Stack, Text } from "@mantine/core";
import type { CSSProperties } from "react";
import type { RubricCriterion, RubricDefinition, RubricExplanation, RubricLevel, RubricReading } from "@/api/schema";
import { decimal, percent, t } from "@/i18n";
import { inferences, nameIn, noticeable, sentence } from "./phrases";
import classes from "./Rubrics.module.css";

export function Meter({ share }: { share: number }) {
  return (
    <span className={classes.meter}>
      <span style={{ "--share": `${100 * share}%` } as CSSProperties} />
      <span>{percent(share)}</span>
    </span>
  );
}

/** Rounds a half percent to the even one, so that two shares of a whole do not come to 101%. */
function evenly(share: number): number {
  const exact = Number((100 * share).toFixed(6));
  return (exact % 2 === 0.5 ? Math.floor(exact) : Math.round(exact)) / 100;
}

export function membershipsInWords({ words }: RubricCriterion, reading: RubricReading | undefined): string {
  const fitting = words
    .map(({ name }, k) => ({ name, share: reading?.memberships[k] ?? 0 }))
    .filter(({ share }) => share >= noticeable);
  return fitting.map(({ name, share }) => `${percent(evenly(share))} ${name}`).join(", ") || t("No word fits");
}

interface Props {
  definition: RubricDefinition;
  explanation: RubricExplanation;
}

/** The rules that apply, strongest first. */
export function FiredRules({ definition, explanation, size = "sm" }: Props & { size?: "xs" | "sm" }) {
  const fired = definition.rules
    .map((rule, place) => ({ rule, place, strength: explanation.strengths[place] ?? 0 }))
    .filter(({ strength }) => strength >= noticeable || definition.inference === "strongest")
    .sort((a, b) => b.strength - a.strength);
  return (
    <Stack gap={4} component="ul" m={0} p={0} aria-label={t("Rules that apply")}>
      {fired.map(({ rule, place, strength }) => (
        <Group key={place} component="li" gap="xs" wrap="nowrap" justify="space-between">
          <Text size={size} dir="auto">
            {sentence(definition, rule)}
          </Text>
          <Meter share={strength} />
        </Group>
      ))}
    </Stack>
  );
}

/** Says how the rules became a score, fully enough to work it out by hand. */
export function methodInWords(d: RubricDefinition): string {
  const list = (words: (level: RubricLevel) => string) => d.levels.map(words).join(", ");
  const linear = d.inference === "tsk" && d.levels.some(({ slopes }) => Object.values(slopes ?? {}).some(Boolean));
  const spansScale =
    d.inference === "tsk" && !linear && d.levels[0]?.value === d.min && d.levels.at(-1)?.value === d.max;
  return [
    inferences[d.inference].description,
    d.inference !== "mamdani" &&
      t("The scores are: {{scores}}.", { scores: list(({ name, value }) => `${name} ${decimal(value)}`) }),
    linear && t("Each also rises with the marks."),
    !d.raw &&
      !spansScale &&
      d.inference !== "strongest" &&
      t("The result is stretched to reach both ends of the scale."),
    t("A grade is called {{levels}}.", {
      levels: list(({ name, from }) => t("{{name}} from {{from}}", { name, from: decimal(from) })),
    }),
  ]
    .filter(Boolean)
    .join(" ");
}

export function Limiting({ definition, explanation: { limiting, gain } }: Props) {
  if (!limiting) return null;
  const params = { name: nameIn(definition.criteria, limiting), gain: decimal(gain) };
  return (
    <Text size="sm">
      {gain > 0 && definition.inference !== "strongest"
        ? t("{{name}} holds the grade back most: full marks there would add {{gain}}.", params)
        : t("{{name}} is the limiting criterion: the weakest part of the rule that decides.", params)}
    </Text>
  );
}
