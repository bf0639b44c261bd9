import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numeric } from "@/app/root";

export const resultRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "assignments/$assignmentId",
    params: numeric("assignmentId"),
    component: lazyRouteComponent(() => import("./ClassResultPage"), "ClassResultPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "attempts/$attemptId",
    params: numeric("attemptId"),
    component: lazyRouteComponent(() => import("./AttemptPage"), "AttemptPage"),
  }),
] as const;
