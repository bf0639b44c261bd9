import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { appRoute, numeric } from "@/app/root";

const frame = createRoute({
  getParentRoute: () => appRoute,
  path: "gap-fill",
  component: lazyRouteComponent(() => import("./GapFillPage"), "GapFillPage"),
});

export const gapFillRoutes = [
  frame.addChildren([
    createRoute({
      getParentRoute: () => frame,
      path: "/",
      component: lazyRouteComponent(() => import("./GapFillPage"), "ExercisesTab"),
    }),
    createRoute({
      getParentRoute: () => frame,
      path: "corpora",
      component: lazyRouteComponent(() => import("./GapFillPage"), "CorporaTab"),
    }),
    createRoute({
      getParentRoute: () => frame,
      path: "learning",
      component: lazyRouteComponent(() => import("./LearningTab"), "LearningTab"),
    }),
  ]),
  createRoute({
    getParentRoute: () => appRoute,
    path: "gap-fill/exercises/new",
    component: lazyRouteComponent(() => import("./NewExercisePage"), "NewExercisePage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "gap-fill/exercises/$exerciseId",
    params: numeric("exerciseId"),
    component: lazyRouteComponent(() => import("./ExercisePage"), "ExercisePage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "gap-fill/corpora/new",
    component: lazyRouteComponent(() => import("./NewCorpusPage"), "NewCorpusPage"),
  }),
  createRoute({
    getParentRoute: () => appRoute,
    path: "gap-fill/corpora/$corpusId",
    params: numeric("corpusId"),
    component: lazyRouteComponent(() => import("./CorpusPage"), "CorpusPage"),
  }),
] as const;
