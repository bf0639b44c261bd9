import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numbers, numeric } from "@/app/root";

const bankRoute = createRoute({
  getParentRoute: () => appRoute,
  path: "banks/$bankId",
  params: numeric("bankId"),
  component: lazyRouteComponent(() => import("./BankPage"), "BankPage"),
});

export const bankRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "banks",
    component: lazyRouteComponent(() => import("./BankList"), "BanksPage"),
  }),
  bankRoute.addChildren([
    createRoute({
      getParentRoute: () => bankRoute,
      path: "/",
      component: lazyRouteComponent(() => import("../curriculum/CurriculumTab"), "CurriculumTab"),
    }),
    createRoute({
      getParentRoute: () => bankRoute,
      path: "items",
      validateSearch: numbers("node", "difficulty"),
      component: lazyRouteComponent(() => import("../items/ItemsTab"), "ItemsTab"),
    }),
    createRoute({
      getParentRoute: () => bankRoute,
      path: "calibration",
      component: lazyRouteComponent(() => import("../calibration/CalibrationTab"), "CalibrationTab"),
    }),
    createRoute({
      getParentRoute: () => bankRoute,
      path: "knowledge",
      component: lazyRouteComponent(() => import("../knowledge/BankTab"), "BankKnowledgeTab"),
    }),
    createRoute({
      getParentRoute: () => bankRoute,
      path: "coverage",
      component: lazyRouteComponent(() => import("../curriculum/CoverageTab"), "CoverageTab"),
    }),
    createRoute({
      getParentRoute: () => bankRoute,
      path: "files",
      component: lazyRouteComponent(() => import("../interchange/InterchangeTab"), "InterchangeTab"),
    }),
    createRoute({
      getParentRoute: () => bankRoute,
      path: "sharing",
      component: lazyRouteComponent(() => import("./SharingTab"), "SharingTab"),
    }),
  ]),
] as const;
