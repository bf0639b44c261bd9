import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute } from "@/app/root";

export const systemRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "system",
    component: lazyRouteComponent(() => import("./SystemPage"), "SystemPage"),
  }),
] as const;
