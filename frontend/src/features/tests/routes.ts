import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numbers, numeric } from "@/app/root";

export const testRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "tests",
    component: lazyRouteComponent(() => import("./TestsPage"), "TestsPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "tests/new",
    validateSearch: numbers("bank", "class"),
    component: lazyRouteComponent(() => import("./NewTestPage"), "NewTestPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "tests/$testId",
    params: numeric("testId"),
    component: lazyRouteComponent(() => import("./TestPage"), "TestPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "tests/$testId/settings",
    params: numeric("testId"),
    component: lazyRouteComponent(() => import("./TestPage"), "TestSettingsPage"),
  }),
] as const;
