import { Group, Text } from "@mantine/core";
import type { DeliveryAbility, InsightAttemptResult } from "@/api/schema";
import { Tag } from "@/features/results/standing";
import { decimal, percent, t } from "@/i18n";
import { Section } from "@/ui/Page";
import { ScoreBar } from "./ScoreBar";
import { scaleHint, verdictOf } from "./scale";

const endings: Record<NonNullable<DeliveryAbility["ended"]>, string> = {
  precise: t("The test ended because the score was precise enough."),
  confident: t("The test ended because the pass or fail was sure enough."),
  length: t("The test ended at its longest."),
  exhausted: t("The test ended because no item was left."),
};

export function Verdict({ passing }: { passing: number }) {
  const { tone, label } = verdictOf(passing);
  return <Tag tone={tone}>{label}</Tag>;
}

export function AbilityResult({ result: { profile, scale, as_staff } }: { result: InsightAttemptResult }) {
  const { ability } = profile;
  if (!ability) return <Text>{t("There is no score yet.")}</Text>;
  const { score, margin, level, passing } = ability;
  return (
    <Section title={t("Score")} hint={scaleHint}>
      <Group gap="sm" align="baseline">
        <Text fz={44} fw={700} lh={1}>
          {score}
        </Text>
        <Text c="dimmed">{`± ${margin}`}</Text>
        {level && (
          <Text fz="xl" fw={600} ms="sm" dir="auto">
            {level}
          </Text>
        )}
        {passing !== undefined && <Verdict passing={passing} />}
      </Group>
      <ScoreBar score={score} margin={margin} scale={scale} labelled />
      <Text size="sm">
        {t("No test is exact: the true score is very likely (95%) between {{low}} and {{high}}.", {
          low: score - margin,
          high: score + margin,
        })}{" "}
        {t("It stands for about {{share}} right on all of this test’s questions.", {
          share: percent(ability.expected),
        })}
      </Text>
      {as_staff && (
        <Text size="sm" c="dimmed">
          {[
            ability.ended && endings[ability.ended],
            passing !== undefined && t("The chance of a true pass is {{chance}}.", { chance: percent(passing) }),
            t("Ability {{theta}}, standard error {{se}}.", { theta: decimal(ability.theta), se: decimal(ability.se) }),
          ]
            .filter(Boolean)
            .join(" ")}
        </Text>
      )}
    </Section>
  );
}
