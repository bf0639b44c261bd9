import { t } from "@/i18n";

/** The name that the server gives a class's first term is translated; others are shown as typed. */
export function termName(name: string): string {
  return name === "Term 1" ? t("Term 1") : name;
}
