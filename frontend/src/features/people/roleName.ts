import type { AccessRole } from "@/api/schema";
import { t } from "@/i18n";

export const builtinNames: Record<string, string> = {
  teacher: t("Teacher"),
  student: t("Student"),
  head: t("Head of department"),
  reviewer: t("Reviewer"),
  administrator: t("Administrator"),
};

/** A built-in role's name is translated; the school's own are shown as typed. */
export function roleName(role: AccessRole): string {
  return builtinNames[role.builtin] ?? role.name;
}
