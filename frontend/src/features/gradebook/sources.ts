import { type Icon, IconChecklist, IconScale } from "@tabler/icons-react";
import type { NavigateOptions } from "@tanstack/react-router";
import type { GradebookColumn } from "@/api/schema";
import { t } from "@/i18n";

interface Source {
  name: string;
  icon: Icon;
  /** Labels the way to where the marks come from. */
  open: string;
  link(column: GradebookColumn): NavigateOptions;
}

/** What computes a column's marks, by the name under which the server registers it. */
export const sources: Record<string, Source> = {
  test: {
    name: t("From a test"),
    icon: IconChecklist,
    open: t("Open the results"),
    link: (column) => ({ to: "/assignments/$assignmentId", params: { assignmentId: column.source_id } }),
  },
  rubric: {
    name: t("From a rubric"),
    icon: IconScale,
    open: t("Open the rubric’s grades"),
    link: (column) => ({ to: "/rubric-columns/$columnId", params: { columnId: column.id } }),
  },
};
