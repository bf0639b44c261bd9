import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numeric } from "@/app/root";

export const knowledgeRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "classes/$classId/knowledge/$bankId/students/$studentId",
    params: numeric("classId", "bankId", "studentId"),
    component: lazyRouteComponent(() => import("./StudentPage"), "StudentKnowledgePage"),
  }),
] as const;
