import { Badge, Button, Grid, Group, Paper } from "@mantine/core";
import { IconHourglass } from "@tabler/icons-react";
import { useParams } from "@tanstack/react-router";
import { api, byId } from "@/api/queries";
import { useCan } from "@/app/session";
import { ClassScores } from "@/features/ability/ClassScores";
import { useZone, windowText } from "@/features/monitor/WindowInput";
import { kindOf } from "@/features/tests/kinds";
import { t } from "@/i18n";
import { ButtonLink } from "@/ui/links";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { turnoutText } from "./AssignmentList";
import { Bands, WeakestConcepts } from "./ClassSummary";
import { HeatMap } from "./HeatMap";
import { ClassPoints } from "./Points";

export function ClassResultPage() {
  const { assignmentId } = useParams({ from: "/app/assignments/$assignmentId" });
  const result = api.useSuspenseQuery("get", "/api/v1/assignments/{id}/result", byId(assignmentId), {
    refetchInterval: 10_000,
  }).data;
  const { assignment, students } = result;
  const classId = assignment.class_id;
  const own = api.useQuery("get", "/api/v1/classes/{id}", byId(classId)).data?.own;
  const can = useCan();
  const close = api.useMutation("patch", "/api/v1/assignments/{id}");
  const attempts = students.flatMap((student) => student.attempts);
  const fixed = assignment.kind === "fixed";
  const answers = attempts.some(({ answered, finished_at }) => (fixed ? finished_at : answered > 0));
  const zone = useZone();
  return (
    <Page
      title={assignment.test_name}
      back={{ label: assignment.class_name, link: { to: "/classes/$classId/tests", params: { classId } } }}
      subtitle={
        <Group gap="xs">
          {[kindOf(assignment.kind).label, turnoutText(assignment), windowText(assignment, zone)]
            .filter(Boolean)
            .join(" · ")}
          {assignment.closed && <Badge color="gray">{t("Closed")}</Badge>}
          {attempts.some(({ simulated }) => simulated) && (
            <Badge color="yellow">{t("Includes simulated attempts")}</Badge>
          )}
        </Group>
      }
      actions={
        <>
          <ButtonLink to="/assignments/$assignmentId/monitor" params={{ assignmentId }} variant="default">
            {t("Monitor")}
          </ButtonLink>
          <ButtonLink
            to="/assignments/$assignmentId/marking"
            params={{ assignmentId }}
            variant={assignment.to_mark > 0 ? "filled" : "default"}
          >
            {assignment.to_mark > 0 ? t("{{count}} to mark", { count: assignment.to_mark }) : t("Marking")}
          </ButtonLink>
          <ButtonLink to="/assignments/$assignmentId/items" params={{ assignmentId }} variant="default">
            {t("Answers by item")}
          </ButtonLink>
          {assignment.kind === "fixed" && own && can("tests.assign") && (
            <ButtonLink to="/assignments/$assignmentId/paper" params={{ assignmentId }} variant="default">
              {t("On paper")}
            </ButtonLink>
          )}
          {assignment.kind !== "practice" && (
            <ButtonLink to="/tests/$testId/analysis" params={{ testId: assignment.test_id }} variant="default">
              {t("Analysis")}
            </ButtonLink>
          )}
          {own && can("tests.assign") && (
            <Button
              variant="default"
              onClick={() => close.mutate({ ...byId(assignmentId), body: { closed: !assignment.closed } })}
            >
              {assignment.closed ? t("Reopen") : t("Close the test")}
            </Button>
          )}
        </>
      }
    >
      {fixed && answers && <ClassPoints result={result} />}
      {answers ? (
        assignment.kind !== "ability" && (
          <Grid gap="lg" align="stretch">
            <Grid.Col span={{ base: 12, md: 6 }} display="grid">
              <WeakestConcepts result={result} />
            </Grid.Col>
            <Grid.Col span={{ base: 12, md: 6 }} display="grid">
              <Bands students={students} />
            </Grid.Col>
          </Grid>
        )
      ) : (
        <Paper>
          <Empty
            icon={IconHourglass}
            title={t("No answers yet")}
            text={
              fixed
                ? t("Students find the test on their home page. This page fills in as they hand it in.")
                : t("Students find the test on their home page. This page fills in as they answer.")
            }
          >
            {own && can("classes.manage") && (
              <ButtonLink to="/classes/$classId/cards" params={{ classId }} variant="default">
                {t("Sign-in cards")}
              </ButtonLink>
            )}
          </Empty>
        </Paper>
      )}
      {assignment.kind === "ability" ? <ClassScores result={result} /> : <HeatMap result={result} />}
    </Page>
  );
}
