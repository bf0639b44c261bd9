import { t } from "@/i18n";

export interface Preset {
  value: number;
  label: string;
}

export const difficulties: Preset[] = [
  { value: -2, label: t("Very easy") },
  { value: -1, label: t("Easy") },
  { value: 0, label: t("Medium") },
  { value: 1, label: t("Hard") },
  { value: 2, label: t("Very hard") },
];

export const discriminations: Preset[] = [
  { value: 0.6, label: t("A little") },
  { value: 1.2, label: t("Well") },
  { value: 2, label: t("Very well") },
];

/** The preset whose words best describe a value. */
export function nearest(presets: Preset[], value: number): Preset {
  return presets.reduce((best, preset) =>
    Math.abs(preset.value - value) < Math.abs(best.value - value) ? preset : best,
  );
}

export const typeNames: Record<string, string> = {
  choice: t("Single choice"),
  multi_choice: t("Multiple choice"),
  true_false: t("True or false"),
  short_text: t("Short text"),
  numeric: t("Number"),
  gap_fill: t("Gap-fill"),
  matching: t("Matching"),
  ordering: t("Ordering"),
  essay: t("Essay"),
  listening: t("Listening"),
  speaking: t("Speaking"),
  text: t("Text only"),
};

export const statusNames = {
  draft: t("Draft"),
  in_review: t("In review"),
  approved: t("Approved"),
  retired: t("Retired"),
};

/** An item's title with its TeX made readable, as a list shows it. */
export function readableTitle(title: string): string {
  return title.replace(/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, "$1/$2").replace(/\\[()]/g, "");
}
