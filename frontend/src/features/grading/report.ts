import { useParams } from "@tanstack/react-router";
import { api, byId } from "@/api/queries";
import type { GradingReport, GradingResult, RubricCriterion } from "@/api/schema";
import { decimal, t } from "@/i18n";

export function useReport(): GradingReport {
  const { columnId = 0 } = useParams({ strict: false });
  return api.useSuspenseQuery("get", "/api/v1/rubric-columns/{id}", byId(columnId)).data;
}

export function backTo({ column }: GradingReport) {
  return { label: column.name, link: { to: "/rubric-columns/$columnId", params: { columnId: column.id } } } as const;
}

export function pickedCriteria({ definition, setup }: GradingReport): RubricCriterion[] {
  return definition.criteria.filter(({ id }) => setup.feeds[id]?.kind === "picked");
}

const codes: Record<string, string> = {
  EX: t("Excused"),
  ABS: t("Absent"),
  UNM: t("Not marked"),
  INC: t("No grade"),
  "": t("No grade"),
};

/** Spells out a mark that is written as the gradebook stores it. */
export function markInWords(mark = ""): string {
  const [points, ...word] = mark.split(" ");
  return codes[mark] ?? [decimal(Number(points)), word.join(" ")].filter(Boolean).join(" · ");
}

/** Says why the rubric gives no grade. */
export function obstacle({ definition }: GradingReport, result: GradingResult): string | undefined {
  const lacking = definition.criteria.filter(
    (_, k) => result.explanation.readings[k]?.mark === undefined && !result.inputs[k]?.excused,
  );
  const names = lacking.map(({ name }) => name).join(", ");
  return {
    graded: undefined,
    waiting: t("Waiting for {{names}}", { names }),
    unmarked: t("Not marked yet: {{names}}", { names }),
    excused: t("Excused from everything"),
    no_rule: t("No rule applies to these marks"),
  }[result.status];
}

/** The gradebook holds another mark than the rubric would give today. */
export function isBehind(result: GradingResult): boolean {
  return !result.override && result.mark !== result.computed;
}
