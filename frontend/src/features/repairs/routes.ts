import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numeric } from "@/app/root";

export const repairRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "assignments/$assignmentId/items",
    params: numeric("assignmentId"),
    component: lazyRouteComponent(() => import("./AskedPage"), "AskedPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "assignments/$assignmentId/items/$itemId",
    params: numeric("assignmentId", "itemId"),
    component: lazyRouteComponent(() => import("./RepairPage"), "RepairPage"),
  }),
] as const;
