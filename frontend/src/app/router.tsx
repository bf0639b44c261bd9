import { createRouter } from "@tanstack/react-router";
import { ApiError } from "@/api/client";
import { accountRoutes } from "@/features/account/routes";
import { bankRoutes } from "@/features/banks/routes";
import { calibrationRoutes } from "@/features/calibration/routes";
import { classRoutes } from "@/features/classes/routes";
import { gapFillRoutes } from "@/features/gapfill/routes";
import { gradebookRoutes } from "@/features/gradebook/routes";
import { gradingRoutes } from "@/features/grading/routes";
import { homeRoutes } from "@/features/home/routes";
import { itemRoutes } from "@/features/items/routes";
import { knowledgeRoutes } from "@/features/knowledge/routes";
import { markingRoutes } from "@/features/marking/routes";
import { monitorRoutes } from "@/features/monitor/routes";
import { paperRoutes } from "@/features/paper/routes";
import { peopleRoutes } from "@/features/people/routes";
import { referenceRoutes } from "@/features/reference/routes";
import { repairRoutes } from "@/features/repairs/routes";
import { resultRoutes } from "@/features/results/routes";
import { reviewRoutes } from "@/features/review/routes";
import { rubricRoutes } from "@/features/rubrics/routes";
import { settingsRoutes } from "@/features/settings/routes";
import { signInRoutes } from "@/features/signin/routes";
import { systemRoutes } from "@/features/system/routes";
import { testRoutes } from "@/features/tests/routes";
import { t } from "@/i18n";
import { Failure, Waiting } from "@/ui/Status";
import { appRoute, rootRoute } from "./root";

const routeTree = rootRoute.addChildren([
  ...signInRoutes,
  ...referenceRoutes,
  appRoute.addChildren([
    ...homeRoutes,
    ...accountRoutes,
    ...peopleRoutes,
    ...bankRoutes,
    ...itemRoutes,
    ...gapFillRoutes,
    ...classRoutes,
    ...gradebookRoutes,
    ...testRoutes,
    ...resultRoutes,
    ...markingRoutes,
    ...repairRoutes,
    ...paperRoutes,
    ...monitorRoutes,
    ...reviewRoutes,
    ...settingsRoutes,
    ...systemRoutes,
    ...calibrationRoutes,
    ...knowledgeRoutes,
    ...rubricRoutes,
    ...gradingRoutes,
  ]),
]);

export const router = createRouter({
  routeTree,
  defaultPreload: "intent",
  defaultPendingMinMs: 0,
  defaultRemountDeps: ({ params }) => params,
  defaultPendingComponent: Waiting,
  defaultErrorComponent: Failure,
  defaultNotFoundComponent: () => <Failure error={new ApiError(t("There is no page at this address."), "not_found")} />,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
