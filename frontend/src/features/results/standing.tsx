import type { InsightStanding } from "@/api/schema";
import { t } from "@/i18n";
import classes from "./Results.module.css";

export type Status = NonNullable<InsightStanding["status"]>;
export type Band = NonNullable<InsightStanding["band"]>;
export type Tone = "good" | "unsure" | "bad" | "none";

/** Each status has a sign as well as a colour. */
export const statuses: Record<Status, { label: string; sign: string; tone: Tone }> = {
  known: { label: t("Known"), sign: "✓", tone: "good" },
  undecided: { label: t("Undecided"), sign: "?", tone: "unsure" },
  unknown: { label: t("Not known yet"), sign: "✗", tone: "bad" },
  unasked: { label: t("Not asked"), sign: "–", tone: "none" },
};

export const bands: Record<Band, { label: string; range: string; tone: Tone }> = {
  beginning: { label: t("Beginning"), range: t("up to 50%"), tone: "bad" },
  developing: { label: t("Developing"), range: t("up to 80%"), tone: "unsure" },
  secure: { label: t("Secure"), range: t("above 80%"), tone: "good" },
};

export function Tag({ tone, children }: { tone: Tone; children: string }) {
  return (
    <span className={classes.tag} data-tone={tone}>
      {children}
    </span>
  );
}

export function StatusTag({ status }: { status: Status }) {
  const { tone, sign, label } = statuses[status];
  return <Tag tone={tone}>{`${sign} ${label}`}</Tag>;
}
