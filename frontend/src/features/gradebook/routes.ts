import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numeric } from "@/app/root";

export const gradebookRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "terms/$termId/import",
    params: numeric("termId"),
    component: lazyRouteComponent(() => import("@/features/sheets/ImportPages"), "ImportMarksPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "people/import",
    component: lazyRouteComponent(() => import("@/features/sheets/ImportPages"), "ImportPeoplePage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "terms/$termId/grading",
    params: numeric("termId"),
    component: lazyRouteComponent(() => import("./SchemePage"), "SchemePage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "terms/$termId/reports",
    params: numeric("termId"),
    component: lazyRouteComponent(() => import("./ReportsPage"), "ReportsPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "marks",
    component: lazyRouteComponent(() => import("./OwnMarks"), "OwnMarksPage"),
  }),
] as const;
