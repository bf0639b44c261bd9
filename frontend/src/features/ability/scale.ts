import type { DeliveryAbility } from "@/api/schema";
import type { Tone } from "@/features/results/standing";
import { t } from "@/i18n";

export const scoreOf = (ability: number) => Math.round(500 + 100 * ability);

export const scaleHint = t("An average student scores 500, and two in three score between 400 and 600.");

export function withMargin({ score, margin }: Pick<DeliveryAbility, "score" | "margin">): string {
  return `${score} ± ${margin}`;
}

/** A pass or a fail, in words as sure as the estimate is. */
export function verdictOf(passing: number): { label: string; tone: Tone } {
  if (passing >= 0.9) return { label: t("Passed"), tone: "good" };
  if (passing >= 0.5) return { label: t("Probably passed"), tone: "unsure" };
  return passing > 0.1 ? { label: t("Probably not yet"), tone: "unsure" } : { label: t("Not yet"), tone: "bad" };
}

export function reliabilityWords(reliability: number): string {
  if (reliability >= 0.9) return t("enough for decisions about one student");
  if (reliability >= 0.8) return t("good");
  return reliability >= 0.65 ? t("enough for classroom use") : t("only rough for single students");
}
