import { Alert, Button, Paper } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useParams } from "@tanstack/react-router";
import { api, byId } from "@/api/queries";
import type { DeliverySeat } from "@/api/schema";
import { t } from "@/i18n";
import { Figures } from "@/ui/Figures";
import { Page } from "@/ui/Page";
import { ScheduleForm } from "./dialogs";
import { LateAnswers } from "./LateAnswers";
import { ReleasePanel } from "./ReleasePanel";
import { Seats, underWay } from "./Seats";
import { useInterventions } from "./useInterventions";
import { useZone, windowText } from "./WindowInput";

export function MonitorPage() {
  const { assignmentId } = useParams({ from: "/app/assignments/$assignmentId/monitor" });
  const { data: monitor, isRefetchError } = api.useSuspenseQuery(
    "get",
    "/api/v1/assignments/{id}/monitor",
    byId(assignmentId),
    { refetchInterval: 3000 },
  );
  const { assignment, exam, seats } = monitor;
  const zone = useZone();
  const act = useInterventions(assignmentId);
  const count = (status: DeliverySeat["status"]) => String(seats.filter((seat) => seat.status === status).length);
  const working = seats.filter(underWay);
  const schedule = () =>
    modals.open({ title: t("Opening and closing"), size: "lg", children: <ScheduleForm assignment={assignment} /> });
  const actions: [boolean, string, () => void][] = [
    [true, t("Set the times"), schedule],
    [working.some(({ timed }) => timed), t("Add time for all"), () => act.addTime()],
    [working.length > 0 && !assignment.paused, t("Pause all"), () => act.pause()],
    [assignment.paused, t("Resume all"), () => act.resume()],
    [working.length > 0, t("Hand in all"), () => act.submit()],
  ];
  return (
    <Page
      title={t("Monitor")}
      back={{
        label: `${assignment.test_name} · ${assignment.class_name}`,
        link: { to: "/assignments/$assignmentId", params: { assignmentId } },
      }}
      subtitle={[
        exam.time_limit ? t("{{minutes}} min", { minutes: exam.time_limit }) : t("No time limit"),
        windowText(assignment, zone),
      ]
        .filter(Boolean)
        .join(" · ")}
      actions={
        monitor.can_manage &&
        actions.map(
          ([offered, label, onClick]) =>
            offered && (
              <Button key={label} variant="default" onClick={onClick}>
                {label}
              </Button>
            ),
        )
      }
    >
      {isRefetchError && <Alert color="red">{t("This page has lost its connection, so it may be out of date.")}</Alert>}
      {assignment.paused && (
        <Alert color="yellow">{t("The test is paused. Clocks stand still, and nobody can begin.")}</Alert>
      )}
      {assignment.closed && (
        <Alert color="yellow">
          {t("You have closed this test, so nobody can begin or answer, whatever their dates.")}
        </Alert>
      )}
      <Paper p="md">
        <Figures
          figures={[
            { label: t("Not started"), value: count("not_started") },
            { label: t("Working"), value: count("working") },
            { label: t("No connection"), value: count("lost") },
            count("paused") !== "0" && { label: t("Paused"), value: count("paused") },
            { label: t("Finished"), value: count("finished") },
            exam.access_code ? { label: t("Access code"), value: exam.access_code } : undefined,
          ]}
        />
      </Paper>
      {monitor.late.length > 0 && <LateAnswers monitor={monitor} />}
      <Seats monitor={monitor} />
      {assignment.kind !== "practice" && <ReleasePanel monitor={monitor} />}
    </Page>
  );
}
