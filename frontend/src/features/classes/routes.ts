import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numbers, numeric } from "@/app/root";

const classRoute = createRoute({
  getParentRoute: () => appRoute,
  path: "classes/$classId",
  params: numeric("classId"),
  component: lazyRouteComponent(() => import("./ClassPage"), "ClassPage"),
});

export const classRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "classes",
    component: lazyRouteComponent(() => import("./ClassesPage"), "ClassesPage"),
  }),
  classRoute.addChildren([
    createRoute({
      getParentRoute: () => classRoute,
      path: "/",
      component: lazyRouteComponent(() => import("./StudentsTab"), "StudentsTab"),
    }),
    createRoute({
      getParentRoute: () => classRoute,
      path: "tests",
      component: lazyRouteComponent(() => import("./ClassPage"), "ClassTestsTab"),
    }),
    createRoute({
      getParentRoute: () => classRoute,
      path: "gradebook",
      validateSearch: numbers("term"),
      component: lazyRouteComponent(() => import("@/features/gradebook/GradebookTab"), "GradebookTab"),
    }),
    createRoute({
      getParentRoute: () => classRoute,
      path: "knowledge",
      validateSearch: numbers("bank"),
      component: lazyRouteComponent(() => import("@/features/knowledge/ClassTab"), "ClassKnowledgeTab"),
    }),
    createRoute({
      getParentRoute: () => classRoute,
      path: "cards",
      component: lazyRouteComponent(() => import("./CardsTab"), "CardsTab"),
    }),
    createRoute({
      getParentRoute: () => classRoute,
      path: "teachers",
      component: lazyRouteComponent(() => import("./TeachersTab"), "TeachersTab"),
    }),
  ]),
] as const;
