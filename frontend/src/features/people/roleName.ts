import type { AccessRole } from "@/api/schema";
import { t } from "@/i18n";

/** A built-in role's name is translated; the school's own are shown as typed. */
export function roleName(role: AccessRole): string {
  return role.builtin ? t(role.name) : role.name;
}
