import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numeric } from "@/app/root";

export const calibrationRoutes = [
  createRoute({
    getParentRoute: () => appRoute,
    path: "banks/$bankId/calibrations/$runId",
    params: numeric("bankId", "runId"),
    component: lazyRouteComponent(() => import("./RunPage"), "RunPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "banks/$bankId/answer-sheets/new",
    params: numeric("bankId"),
    component: lazyRouteComponent(() => import("./UploadPage"), "UploadPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "banks/$bankId/answer-sheets/$sheetId",
    params: numeric("bankId", "sheetId"),
    component: lazyRouteComponent(() => import("./AnalysisPage"), "PaperAnalysisPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "tests/$testId/analysis",
    params: numeric("testId"),
    component: lazyRouteComponent(() => import("./AnalysisPage"), "TestAnalysisPage"),
  }),
] as const;
