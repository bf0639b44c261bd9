import { Button } from "@mantine/core";
import type { CalibrationFinding, CalibrationRun, ItemCalibrated, ItemParameters } from "@/api/schema";
import { Tag, type Tone } from "@/features/results/standing";
import { plural, t } from "@/i18n";
import { locale } from "@/i18n/language";

export type Parameter = keyof ItemParameters;

export const fixed = (value: number, digits = 2) =>
  value.toLocaleString(locale, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  });

export const answersText = (answers: number) => plural(answers, "{{count}} answer", "{{count}} answers");

/** Says where a value came from. `assumed` lists those that a calibration left to the prior. */
export function sourceOf(name: Parameter, set: ItemParameters, fit?: { assumed: string[] }, of?: ItemCalibrated) {
  if (of && fit && !fit.assumed.includes(name)) {
    return t("calibrated on {{answers}}", { answers: answersText(of.answers) });
  }
  return set[name] === undefined ? t("assumed") : t("set by a teacher");
}

const flags: Record<CalibrationFinding["flag"], { label: string; tone: Tone }> = {
  suspect_key: { label: t("Likely wrong key"), tone: "bad" },
  drift: { label: t("Drift"), tone: "unsure" },
  no_discrimination: { label: t("Tells little"), tone: "unsure" },
  misfit: { label: t("Misfit"), tone: "unsure" },
  unused_option: { label: t("Unused option"), tone: "none" },
};

export function FlagTag({ flag }: Pick<CalibrationFinding, "flag">) {
  return <Tag tone={flags[flag].tone}>{flags[flag].label}</Tag>;
}

export function RunState({ run }: { run: CalibrationRun }) {
  const counts = { applied: run.applied_items, items: run.summary.items };
  if (run.state === "rolled_back") return <Tag tone="none">{t("Rolled back")}</Tag>;
  if (run.state !== "applied") return <Tag tone={run.superseded ? "none" : "unsure"}>{t("Not applied")}</Tag>;
  return <Tag tone={run.superseded ? "none" : "good"}>{t("Applied to {{applied}} of {{items}}", counts)}</Tag>;
}

export function ExcelButton({ href }: { href: string }) {
  return (
    <Button component="a" href={href} download variant="default">
      {t("Export to Excel")}
    </Button>
  );
}
