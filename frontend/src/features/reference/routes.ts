import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { rootRoute } from "@/app/root";

export const referenceRoutes = [
  createRoute({
    getParentRoute: () => rootRoute,
    path: "reference",
    component: lazyRouteComponent(() => import("./ReferencePage"), "ReferencePage"),
  }),
] as const;
