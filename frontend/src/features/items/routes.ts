import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numbers, numeric } from "@/app/root";

export const itemRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "banks/$bankId/items/new",
    params: numeric("bankId"),
    validateSearch: numbers("concept"),
    component: lazyRouteComponent(() => import("./ItemPage"), "NewItemPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "banks/$bankId/items/$itemId",
    params: numeric("bankId", "itemId"),
    component: lazyRouteComponent(() => import("./ItemPage"), "ItemPage"),
  }),
] as const;
