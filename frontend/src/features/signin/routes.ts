import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { rootRoute } from "@/app/root";

export const signInRoutes = [
  createRoute({
    getParentRoute: () => rootRoute,
    path: "sign-in",
    validateSearch: (search): { next?: string } => ({
      next: typeof search.next === "string" ? search.next : undefined,
    }),
    component: lazyRouteComponent(() => import("./SignInPage"), "SignInPage"),
  }),
  createRoute({
    getParentRoute: () => rootRoute,
    path: "setup",
    component: lazyRouteComponent(() => import("./SetupPage"), "SetupPage"),
  }),
  createRoute({
    getParentRoute: () => rootRoute,
    path: "sign-on",
    component: lazyRouteComponent(() => import("./signOn"), "SignOnPage"),
  }),
] as const;
