import {
  type Icon,
  IconBooks,
  IconChecklist,
  IconEyeCheck,
  IconHistory,
  IconHome,
  IconScale,
  IconSchool,
  IconServer,
  IconSettings,
  IconShieldLock,
  IconTextPlus,
  IconUsers,
} from "@tabler/icons-react";
import type { LinkProps } from "@tanstack/react-router";
import { t } from "@/i18n";
import { seeClasses } from "./session";

export interface Destination {
  to: LinkProps["to"];
  label: string;
  icon: Icon;
  /** Shown to those with any of these permissions. */
  needs?: string[];
}

export const navigation: Destination[] = [
  { to: "/", label: t("Home"), icon: IconHome },
  { to: "/classes", label: t("Classes"), icon: IconSchool, needs: seeClasses },
  { to: "/banks", label: t("Item banks"), icon: IconBooks, needs: ["banks.read"] },
  { to: "/gap-fill", label: t("Gap-fill"), icon: IconTextPlus, needs: ["banks.write"] },
  { to: "/review", label: t("To review"), icon: IconEyeCheck, needs: ["items.review"] },
  { to: "/tests", label: t("Tests"), icon: IconChecklist, needs: ["tests.assign"] },
  { to: "/rubrics", label: t("Rubrics"), icon: IconScale, needs: ["rubrics.write"] },
  { to: "/people", label: t("People"), icon: IconUsers, needs: ["users.manage"] },
  { to: "/roles", label: t("Roles"), icon: IconShieldLock, needs: ["roles.manage"] },
  { to: "/settings", label: t("Settings"), icon: IconSettings, needs: ["school.settings"] },
  { to: "/audit", label: t("Audit log"), icon: IconHistory, needs: ["audit.read"] },
  { to: "/system", label: t("System"), icon: IconServer, needs: ["server.operate"] },
];
