import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute } from "@/app/root";

export const peopleRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "people",
    component: lazyRouteComponent(() => import("./PeoplePage"), "PeoplePage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "roles",
    component: lazyRouteComponent(() => import("./RolesPage"), "RolesPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "audit",
    component: lazyRouteComponent(() => import("./AuditPage"), "AuditPage"),
  }),
] as const;
