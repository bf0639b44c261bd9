import { t } from "@/i18n";

const names: Record<string, string> = {
  ogive: t("Ogive archive"),
  "moodle-xml": t("Moodle XML"),
  gift: t("GIFT"),
  aiken: t("Aiken"),
  qti: t("QTI 2.1"),
  xlsx: t("Excel"),
  xls: t("Excel"),
  csv: t("CSV"),
};

export const exportFormats = ["ogive", "moodle-xml", "gift", "qti", "xlsx"] as const;

export function formatName(format: string): string {
  return names[format] ?? format.replace("qti-", "QTI ");
}
