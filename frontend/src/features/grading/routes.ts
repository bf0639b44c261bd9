import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numbers, numeric } from "@/app/root";

export const gradingRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "rubric-columns/new",
    validateSearch: numbers("rubric", "class", "term"),
    component: lazyRouteComponent(() => import("./NewColumnPage"), "NewColumnPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "rubric-columns/$columnId",
    params: numeric("columnId"),
    component: lazyRouteComponent(() => import("./GradesPage"), "GradesPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "rubric-columns/$columnId/setup",
    params: numeric("columnId"),
    validateSearch: numbers("version"),
    component: lazyRouteComponent(() => import("./SetupPage"), "SetupPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "rubric-columns/$columnId/mark",
    params: numeric("columnId"),
    validateSearch: numbers("student"),
    component: lazyRouteComponent(() => import("./MarkingPage"), "MarkingPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "rubric-columns/$columnId/explanations",
    params: numeric("columnId"),
    validateSearch: numbers("student"),
    component: lazyRouteComponent(() => import("./ExplanationsPage"), "ExplanationsPage"),
  }),
] as const;
