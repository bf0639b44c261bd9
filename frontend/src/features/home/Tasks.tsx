import { Badge, Box, Button, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { IconMoodSmile } from "@tabler/icons-react";
import { api, byId } from "@/api/queries";
import type { DeliveryTask } from "@/api/schema";
import { kindOf } from "@/features/tests/kinds";
import { t } from "@/i18n";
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
      {data.rows.map((task) => (
        <Task key={task.assignment_id} task={task} />
      ))}
      <Pager listing={listing} total={data.total} />
    </Stack>
  );
}

export function StartButton({ task, label }: { task: DeliveryTask; label?: string }) {
  const start = api.useMutation("post", "/api/v1/assignments/{id}/attempts", {
    meta: { quiet: true },
    onSuccess: ({ attempt_id }) => location.assign(`/play/${attempt_id}`),
  });
  const again = task.finished_attempt_id !== 0 ? t("Start again") : t("Start");
  return (
    <Button size="md" loading={start.isPending} onClick={() => start.mutate(byId(task.assignment_id))}>
      {label ?? (task.unfinished_attempt_id !== 0 ? t("Continue") : again)}
    </Button>
  );
}

function Task({ task }: { task: DeliveryTask }) {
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
            {[label, task.class_name].join(" · ")}
          </Text>
        </Box>
        {!task.open && <Badge color="gray">{t("Closed")}</Badge>}
        {task.finished_attempt_id !== 0 && (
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
