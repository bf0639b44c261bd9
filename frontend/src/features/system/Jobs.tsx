import { Badge, Box, Button, Group, Progress, SegmentedControl, Stack, Text, Title } from "@mantine/core";
import { IconProgress } from "@tabler/icons-react";
import { useState } from "react";
import { api, byId } from "@/api/queries";
import type { JobCounts, JobSummary } from "@/api/schema";
import { dateTime, say, t } from "@/i18n";
import { List } from "@/ui/List";
import { steadyRows, useListing } from "@/ui/listing";
import { Empty } from "@/ui/Status";

type State = JobSummary["state"];

const kinds: Record<string, string> = {
  "bank.calibrate": t("Calibration"),
  "knowledge.train": t("Training of a knowledge model"),
  "knowledge.update": t("Update of what students know"),
  "school.backup": t("Backup"),
  "sheet.import": t("Import of a sheet"),
  "suggester.learn": t("Learning to suggest distractors"),
  "rubric.learn": t("Learn from past grades"),
  "test.trial": t("Trial of a test"),
};

const states: Record<State, { label: string; color: string }> = {
  queued: { label: t("Queued"), color: "yellow" },
  running: { label: t("Running"), color: "yellow" },
  done: { label: t("Finished"), color: "brand" },
  failed: { label: t("Failed"), color: "red" },
  cancelled: { label: t("Cancelled"), color: "gray" },
};

const filters = [
  { value: "all" as const, label: t("All") },
  ...(["queued", "running", "failed"] as const).map((value) => ({ value, label: states[value].label })),
];

export function Jobs({ counts }: { counts: JobCounts }) {
  const listing = useListing(20);
  const [state, setState] = useState<State | "all">("all");
  const query = { ...listing.query, state: state === "all" ? undefined : state };
  const jobs = api.useQuery(
    "get",
    "/api/v1/system/jobs",
    { params: { query } },
    { ...steadyRows, refetchInterval: 2000 },
  );
  return (
    <Stack component="section" gap="sm" aria-label={t("Jobs")}>
      <Box>
        <Title order={2}>{t("Jobs")}</Title>
        <Text size="sm" c="dimmed">
          {t("Running: {{running}}. Queued: {{queued}}. Failed in the last seven days: {{failed}}.", { ...counts })}
        </Text>
      </Box>
      <List
        label={t("Jobs")}
        listing={listing}
        result={jobs}
        rowKey={(job) => job.id}
        filters={<SegmentedControl aria-label={t("Status")} data={filters} value={state} onChange={setState} />}
        empty={
          <Empty
            icon={IconProgress}
            title={t("No jobs")}
            text={t("Long work, such as a calibration or a backup, appears here.")}
          />
        }
        columns={[
          { title: t("When"), width: 200, cell: (job) => dateTime(job.created_at) },
          { title: t("What"), cell: (job) => kinds[job.kind] ?? job.kind },
          { title: t("Who"), cell: (job) => job.owner_name },
          { title: t("Server"), cell: (job) => job.node },
          { title: t("Status"), width: 320, cell: (job) => <Standing job={job} /> },
        ]}
      />
    </Stack>
  );
}

function Standing({ job }: { job: JobSummary }) {
  const cancel = api.useMutation("post", "/api/v1/system/jobs/{id}/cancel");
  const { label, color } = states[job.state];
  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <Badge color={color}>{label}</Badge>
        {job.state === "running" && <Progress flex={1} value={100 * job.progress} aria-label={label} />}
        {(job.state === "queued" || job.state === "running") && (
          <Button size="compact-sm" variant="subtle" onClick={() => cancel.mutate(byId(job.id))}>
            {t("Cancel")}
          </Button>
        )}
      </Group>
      {job.error && (
        <Text size="xs" mt={2} style={{ overflowWrap: "anywhere" }}>
          {say(job.error)}
        </Text>
      )}
    </>
  );
}
