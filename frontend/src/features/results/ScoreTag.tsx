import type { DeliveryStep } from "@/api/schema";
import { percent, t } from "@/i18n";
import { Tag } from "./standing";

export function ScoreTag({ step: { verdict, points } }: { step: DeliveryStep }) {
  const { score, answer, unscored } = verdict;
  if (unscored === "waiting") return <Tag tone="none">{t("To mark")}</Tag>;
  if (unscored) return <Tag tone="none">{unscored === "unheard" ? t("Not heard") : t("Dropped")}</Tag>;
  if (score === 1) return <Tag tone="good">{t("Right")}</Tag>;
  if (score > 0) return <Tag tone="unsure">{percent(score)}</Tag>;
  if (!answer.skipped || answer.text) return <Tag tone="bad">{t("Wrong")}</Tag>;
  return <Tag tone="bad">{points ? t("No answer") : t("Did not know")}</Tag>;
}
