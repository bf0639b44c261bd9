import { Badge, Group, List, Text } from "@mantine/core";
import { useParams } from "@tanstack/react-router";
import { lazy, Suspense } from "react";
import { api, byId } from "@/api/queries";
import type { InsightAttemptResult } from "@/api/schema";
import { AbilityResult } from "@/features/ability/AbilityResult";
import { StartButton } from "@/features/home/Tasks";
import { HandMarked } from "@/features/marking/Work";
import { dateTime, plural, t } from "@/i18n";
import { ButtonLink } from "@/ui/links";
import { Page, Section } from "@/ui/Page";
import { Waiting } from "@/ui/Status";
import { MasteryTree } from "./MasteryTree";
import { AttemptPoints } from "./Points";

// Students never load the replay or its charts.
const Replay = lazy(async () => ({ default: (await import("./Replay")).Replay }));
const Keys = lazy(async () => ({ default: (await import("./Keys")).Keys }));

export function AttemptPage() {
  const { attemptId } = useParams({ from: "/app/attempts/$attemptId" });
  const result = api.useSuspenseQuery("get", "/api/v1/attempts/{id}/result", byId(attemptId)).data;
  const { attempt, as_staff } = result;
  const fixed = result.kind === "fixed";
  const scored = !fixed || Boolean(attempt.finished_at);
  const classResult = { to: "/assignments/$assignmentId", params: { assignmentId: attempt.assignment_id } } as const;
  return (
    <Page
      title={as_staff ? result.student_name : result.test_name}
      back={
        as_staff
          ? { label: `${result.test_name} · ${result.class_name}`, link: classResult }
          : { label: t("Home"), link: { to: "/" } }
      }
      subtitle={
        <Group gap="xs">
          {[
            dateTime(attempt.finished_at ?? attempt.started_at),
            plural(attempt.answered, "{{count}} answer", "{{count}} answers"),
          ].join(" · ")}
          {!attempt.finished_at && <Badge color="gray">{t("Unfinished")}</Badge>}
          {attempt.ended_by === "time" && <Badge color="gray">{t("Time ran out")}</Badge>}
          {attempt.simulated && <Badge color="yellow">{t("Simulated")}</Badge>}
        </Group>
      }
      actions={as_staff && <OtherAttempts result={result} />}
    >
      {fixed && <AttemptPoints points={scored ? result.profile.points : undefined} />}
      {scored && result.profile.overall.mastery !== undefined && <ToPractise result={result} />}
      {result.kind === "ability" ? (
        <AbilityResult result={result} />
      ) : (
        scored && <MasteryTree tree={result.tree} profile={result.profile} />
      )}
      <HandMarked attemptId={attemptId} />
      <Suspense fallback={<Waiting />}>
        {as_staff && !fixed && attempt.answered > 0 && <Replay attemptId={attemptId} tree={result.tree} />}
        {(as_staff ? fixed && scored : result.keys_released) && <Keys attemptId={attemptId} />}
      </Suspense>
      {fixed && !as_staff && !result.keys_released && (
        <Text size="sm" c="dimmed">
          {t("The right answers will appear here when they are released.")}
        </Text>
      )}
    </Page>
  );
}

function ToPractise({ result: { tree, to_practise, as_staff, attempt } }: { result: InsightAttemptResult }) {
  const tasks = api.useQuery("get", "/api/v1/tasks", {}, { enabled: !as_staff }).data?.rows ?? [];
  const bank = tasks.find((task) => task.assignment_id === attempt.assignment_id)?.bank_id;
  const practice = tasks.find((task) => task.kind === "practice" && task.can_start && task.bank_id === bank);
  return (
    <Section
      title={t("What to practise")}
      hint={to_practise.length > 0 ? t("Start at the top: it counts most.") : undefined}
      actions={practice && to_practise.length > 0 && <StartButton task={practice} label={t("Practise now")} />}
    >
      {to_practise.length === 0 ? (
        <Text>{t("Nothing, among the concepts that were asked.")}</Text>
      ) : (
        <List type="ordered">
          {to_practise.map((id) => (
            <List.Item key={id}>{tree.find((node) => node.id === id)?.name}</List.Item>
          ))}
        </List>
      )}
    </Section>
  );
}

function OtherAttempts({ result: { attempt } }: { result: InsightAttemptResult }) {
  const students = api.useQuery("get", "/api/v1/assignments/{id}/result", byId(attempt.assignment_id)).data?.students;
  const attempts = students?.find(({ id }) => id === attempt.student_id)?.attempts ?? [];
  if (attempts.length < 2) return null;
  return attempts.map(({ id }, place) => (
    <ButtonLink
      key={id}
      to="/attempts/$attemptId"
      params={{ attemptId: id }}
      size="xs"
      variant={id === attempt.id ? "filled" : "default"}
    >
      {t("Attempt {{number}}", { number: place + 1 })}
    </ButtonLink>
  ));
}
