import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numbers, numeric } from "@/app/root";

export const markingRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "assignments/$assignmentId/marking",
    params: numeric("assignmentId"),
    validateSearch: numbers("item"),
    component: lazyRouteComponent(() => import("./AnswersPage"), "AnswersPage"),
  }),
] as const;
