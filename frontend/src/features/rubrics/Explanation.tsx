import { Group, Stack, Text } from "@mantine/core";
import type { CSSProperties } from "react";
import type { RubricCriterion, RubricDefinition, RubricExplanation, RubricReading } from "@/api/schema";
import { decimal, percent, t } from "@/i18n";
import classes from "./Rubrics.module.css";
import { nameIn, sentence } from "./words";

/** Below this a share would be shown as 0%. */
const noticeable = 0.005;

export function Meter({ share }: { share: number }) {
  return (
    <span className={classes.meter}>
      <span style={{ "--share": `${100 * share}%` } as CSSProperties} />
      <span>{percent(share)}</span>
    </span>
  );
}

export function membershipsInWords({ terms }: RubricCriterion, reading: RubricReading | undefined): string {
  const fitting = terms.map(({ name }, k) => ({ name, share: reading?.memberships[k] ?? 0 })).filter(({ share }) => share >= noticeable);
  return fitting.map(({ name, share }) => `${percent(share)} ${name}`).join(", ") || t("No word fits");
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
