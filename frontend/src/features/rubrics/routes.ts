import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numbers, numeric } from "@/app/root";

export const rubricRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "rubrics",
    component: lazyRouteComponent(() => import("./RubricsPage"), "RubricsPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "rubrics/new",
    component: lazyRouteComponent(() => import("./RubricsPage"), "NewRubricPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "rubrics/learn",
    validateSearch: numbers("term"),
    component: lazyRouteComponent(() => import("./LearnPage"), "LearnPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "rubrics/$rubricId",
    params: numeric("rubricId"),
    validateSearch: (search): { tab?: string } => ({ tab: typeof search.tab === "string" ? search.tab : undefined }),
    component: lazyRouteComponent(() => import("./RubricPage"), "RubricPage"),
  }),
] as const;
