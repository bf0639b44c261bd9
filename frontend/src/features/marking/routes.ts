import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numeric } from "@/app/root";

export const markingRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "assignments/$assignmentId/marking",
    params: numeric("assignmentId"),
    component: lazyRouteComponent(() => import("./AnswersPage"), "AnswersPage"),
  }),
] as const;
