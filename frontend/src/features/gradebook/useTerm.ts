import { useParams } from "@tanstack/react-router";
import { api, byId } from "@/api/queries";
import type { GradebookGrid } from "@/api/schema";
import { t } from "@/i18n";
import { termName } from "./termName";

export function gridKey(termId: number) {
  return api.queryOptions("get", "/api/v1/terms/{id}", byId(termId)).queryKey;
}

/** A large gradebook is not fetched again merely because the teacher came back from Excel. */
export function useGrid(termId: number): GradebookGrid {
  return api.useSuspenseQuery("get", "/api/v1/terms/{id}", byId(termId), {
    refetchOnWindowFocus: ({ state }) => (state.data?.rows.length ?? 0) <= 500,
    structuralSharing: false,
  }).data;
}

/** The term that the address names, with what its pages show around it. */
export function useTermPage() {
  const { termId = 0 } = useParams({ strict: false });
  const grid = useGrid(termId);
  const classId = grid.term.class_id;
  const { name } = api.useSuspenseQuery("get", "/api/v1/classes/{id}", byId(classId)).data;
  const link = { to: "/classes/$classId/gradebook", params: { classId }, search: { term: termId } } as const;
  return { grid, subtitle: `${name} · ${termName(grid.term.name)}`, back: { label: t("Gradebook"), link } };
}
