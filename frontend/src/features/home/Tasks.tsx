import { Badge, Box, Button, Group, Paper, Stack, Text, TextInput, Title } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconMoodSmile, IconPlayerPlayFilled } from "@tabler/icons-react";
import { type FormEvent, useState } from "react";
import { messageOf } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { DeliveryTask } from "@/api/schema";
import { Recommended } from "@/features/knowledge/Recommended";
import { windowText } from "@/features/monitor/WindowInput";
import { kindOf } from "@/features/tests/kinds";
import { t } from "@/i18n";
import { unaided } from "@/question/types/input";
import { DialogButtons } from "@/ui/dialogs";
import { Pager, SearchBox } from "@/ui/List";
import { ButtonLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Empty, Failure } from "@/ui/Status";

/** A student's tests and practice. */
export function Tasks({ quietIfNone }: { quietIfNone: boolean }) {
  const listing = useListing(12);
  const { data, error } = api.useQuery(
    "get",
    "/api/v1/tasks",
    { params: { query: listing.query } },
    { ...steadyRows, refetchInterval: 20_000 },
  );
  if (!data) return error ? <Failure error={error} /> : null;
  const searching = listing.search !== "" || listing.query.q !== "";
  if (data.total === 0 && !searching) {
    return quietIfNone ? null : (
      <Paper>
        <Empty
          icon={IconMoodSmile}
          title={t("Nothing to do yet")}
          text={t("Tests from your teacher will appear here.")}
        />
      </Paper>
    );
  }
  return (
    <Stack gap="sm">
      {(searching || data.total > listing.query.per_page) && <SearchBox label={t("My tests")} listing={listing} />}
      {!searching && <Recommended tested={data.rows.some((task) => task.finished_attempt_id !== 0 && !task.young)} />}
      {data.rows.map((task) => (
        <Task key={task.assignment_id} task={task} />
      ))}
      <Pager listing={listing} total={data.total} />
    </Stack>
  );
}

function useStart(task: DeliveryTask, onError?: () => void) {
  const start = api.useMutation("post", "/api/v1/assignments/{id}/attempts", {
    meta: { quiet: true },
    onSuccess: ({ attempt_id }) => location.assign(`/play/${attempt_id}`),
    onError,
  });
  return {
    ...start,
    begin: (access_code?: string) => start.mutate({ ...byId(task.assignment_id), body: { access_code } }),
  };
}

export function StartButton({ task, label }: { task: DeliveryTask; label?: string }) {
  const start = useStart(task);
  const resuming = task.unfinished_attempt_id !== 0;
  const again = task.finished_attempt_id !== 0 ? t("Start again") : t("Start");
  const ask = () => modals.open({ title: task.name, children: <CodeForm task={task} /> });
  return (
    <Button size="md" loading={start.isPending} onClick={task.needs_code ? ask : () => start.begin()}>
      {label ?? (resuming ? t("Continue") : again)}
    </Button>
  );
}

function CodeForm({ task }: { task: DeliveryTask }) {
  const [code, setCode] = useState("");
  const start = useStart(task, () => {});
  function submit(event: FormEvent) {
    event.preventDefault();
    start.begin(code);
  }
  return (
    <form onSubmit={submit}>
      <TextInput
        {...unaided}
        label={t("Access code")}
        description={t("Your teacher will tell you it.")}
        size="md"
        data-autofocus
        maxLength={200}
        value={code}
        onChange={(event) => setCode(event.currentTarget.value)}
        error={start.error && messageOf(start.error)}
      />
      <DialogButtons submit={t("Start")} busy={start.isPending} />
    </form>
  );
}

function conditions(task: DeliveryTask): string {
  const { minutes, most_attempts = 0, attempts, upcoming, opens_at, closes_at } = task;
  if (!task.can_start && !upcoming) return "";
  return [
    minutes && t("{{minutes}} min", { minutes }),
    most_attempts > 1 && t("{{attempts}} of {{most}} attempts used", { attempts, most: most_attempts }),
    windowText({ opens_at: upcoming ? opens_at : undefined, closes_at }, task.time_zone),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A child who cannot read finds their work by its size and its picture. */
function YoungTask({ task }: { task: DeliveryTask }) {
  const start = useStart(task);
  return (
    <Button
      h={200}
      radius="xl"
      aria-label={t("Start: {{name}}", { name: task.name })}
      loading={start.isPending}
      onClick={() => start.begin()}
    >
      <Stack align="center" gap={4}>
        <IconPlayerPlayFilled size={110} />
        <Text span fz={26} fw={600} dir="auto">
          {task.name}
        </Text>
      </Stack>
    </Button>
  );
}

function Task({ task }: { task: DeliveryTask }) {
  if (task.young && task.can_start && !task.needs_code) return <YoungTask task={task} />;
  const { label, icon: Picture } = kindOf(task.kind);
  return (
    <Paper component="section" p="md" aria-label={task.name}>
      <Group>
        <Picture size={32} stroke={1.5} color="var(--brand-ink)" />
        <Box flex={1} miw={160}>
          <Title order={2} dir="auto">
            {task.name}
          </Title>
          <Text size="sm" c="dimmed">
            {[task.kind === "fixed" ? t("Test") : label, task.class_name].join(" · ")}
          </Text>
          <Text size="sm">{conditions(task)}</Text>
        </Box>
        {!task.open && <Badge color="gray">{task.upcoming ? t("Not open yet") : t("Closed")}</Badge>}
        {task.open && task.paused && <Badge color="yellow">{t("Paused")}</Badge>}
        {task.finished_attempt_id !== 0 && !task.result_ready && <Badge>{t("Handed in. Results come later")}</Badge>}
        {task.result_ready && (
          <ButtonLink
            size="md"
            variant="default"
            to="/attempts/$attemptId"
            params={{ attemptId: task.finished_attempt_id }}
          >
            {t("My results")}
          </ButtonLink>
        )}
        {task.can_start && <StartButton task={task} />}
      </Group>
    </Paper>
  );
}
