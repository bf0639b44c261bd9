import type { RegradeAnswers } from "@/api/schema";
import { t } from "@/i18n";

export type Remedy = RegradeAnswers["remedy"];

export const remedyDone: Record<Remedy, string> = {
  rekey: t("Rekeyed"),
  drop: t("Dropped"),
  credit: t("Full credit"),
};

/** The parameters of a route about one item of an assignment. */
export interface ItemPath {
  params: { path: { id: number; item_id: number } };
}
