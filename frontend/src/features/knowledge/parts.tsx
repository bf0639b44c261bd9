import { Text } from "@mantine/core";
import type { KnowledgeEstimate, KnowledgeVersion, TracingTrial } from "@/api/schema";
import { decimal, percent, t } from "@/i18n";

export function modelName(kind: TracingTrial["model"]): string {
  switch (kind) {
    case "starter":
      return t("Starter, not trained yet");
    case "bkt":
      return t("Bayesian knowledge tracing");
    case "logistic":
      return t("Logistic regression");
    case "blend":
      return t("Blend of regression and network");
    default:
      return t("Recurrent network ({{name}})", { name: kind === "sgrur" ? "S-GRU-R" : kind.toUpperCase() });
  }
}

/** How well a model predicts, in plain words. */
export function quality({ answers, auc }: TracingTrial): string {
  if (answers < 100) return t("Too few answers to tell");
  if (auc >= 0.8) return t("Predicts very well");
  if (auc >= 0.7) return t("Predicts well");
  return auc >= 0.6 ? t("Predicts roughly") : t("Predicts poorly");
}

export function range({ low, high }: KnowledgeEstimate): string {
  return t("{{low}} to {{high}}", { low: percent(low), high: percent(high) });
}

export function toneOf(chance: number): "good" | "unsure" | "bad" {
  if (chance >= 0.695) return "good";
  return chance >= 0.495 ? "unsure" : "bad";
}

/** Options that ask again while answers are still being taken in. */
export const whileUpdating = {
  refetchInterval: ({ state }: { state: { data?: { updating: boolean } } }) => state.data?.updating === true && 700,
};

/** Says where the numbers on a screen come from. */
export function ModelNote({ model, updating }: { model: KnowledgeVersion; updating: boolean }) {
  const { chosen } = model.summary;
  return (
    <Text size="sm" c="dimmed" role="status">
      {[
        t("Model: {{name}}", { name: modelName(chosen.model) }),
        chosen.answers > 0 && t("{{quality}} (AUC {{auc}})", { quality: quality(chosen), auc: decimal(chosen.auc) }),
        updating && t("Taking in the latest answers…"),
      ]
        .filter(Boolean)
        .join(" · ")}
    </Text>
  );
}
