import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numeric } from "@/app/root";

export const monitorRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "assignments/$assignmentId/monitor",
    params: numeric("assignmentId"),
    component: lazyRouteComponent(() => import("./MonitorPage"), "MonitorPage"),
  }),
] as const;
