import { Button, Group, Progress, Stack, Text } from "@mantine/core";
import { useEffect, useRef } from "react";
import { messageOf } from "@/api/client";
import { api, byId, queryClient } from "@/api/queries";
import type { Job } from "@/api/schema";
import { say, t } from "@/i18n";

export function isUnderWay(job?: Job): boolean {
  return job?.state === "queued" || job?.state === "running";
}

interface Props {
  jobId: number;
  /** Says what is being done, until the job says more. */
  label: string;
  /** Called once when the job is over, in whatever way. Whatever is on screen is refreshed too. */
  onEnd?(job: Job): void;
}

/** Follows one of the person's own jobs: a bar and Cancel while it runs, the reason if it fails, and nothing once it is done. */
export function JobProgress({ jobId, label, onEnd }: Props) {
  const { data: job, error } = api.useQuery("get", "/api/v1/jobs/{id}", byId(jobId), {
    refetchInterval: ({ state }) => isUnderWay(state.data) && 300,
  });
  const cancel = api.useMutation("post", "/api/v1/jobs/{id}/cancel");
  const ended = useRef(0);
  useEffect(() => {
    if (!job || isUnderWay(job) || ended.current === job.id) return;
    ended.current = job.id;
    onEnd?.(job);
    void queryClient.invalidateQueries();
  }, [job, onEnd]);
  if (error || job?.error) {
    return (
      <Text role="alert" size="sm" c="var(--bad-ink)">
        {job?.error ? say(job.error) : messageOf(error)}
      </Text>
    );
  }
  if (job && !isUnderWay(job)) return null;
  return (
    <Stack gap={4}>
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" role="status">
          {job?.stage ? say(job.stage) : label}
        </Text>
        <Button size="compact-sm" variant="subtle" onClick={() => cancel.mutate(byId(jobId))}>
          {t("Cancel")}
        </Button>
      </Group>
      <Progress value={Math.max(2, 100 * (job?.progress ?? 0))} aria-label={label} transitionDuration={300} />
    </Stack>
  );
}
