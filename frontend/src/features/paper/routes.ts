import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numeric } from "@/app/root";

export const paperRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "assignments/$assignmentId/paper",
    params: numeric("assignmentId"),
    component: lazyRouteComponent(() => import("./PaperPage"), "PaperPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "assignments/$assignmentId/paper/print",
    params: numeric("assignmentId"),
    component: lazyRouteComponent(() => import("./PrintPage"), "PrintPage"),
  }),
] as const;
