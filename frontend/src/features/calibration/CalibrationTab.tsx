import { Button, Stack, Text, Title } from "@mantine/core";
import { IconFileSpreadsheet, IconRulerMeasure } from "@tabler/icons-react";
import { useNavigate } from "@tanstack/react-router";
import { api, byId } from "@/api/queries";
import type { CalibrationRun } from "@/api/schema";
import { useBank } from "@/features/banks/useBank";
import { date, dateTime, decimal, t } from "@/i18n";
import { JobProgress } from "@/ui/JobProgress";
import { List } from "@/ui/List";
import { ButtonLink, TextLink } from "@/ui/links";
import { pageOf, steadyRows, useListing } from "@/ui/listing";
import { Section } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { RunState } from "./parts";

export function CalibrationTab() {
  const bank = useBank();
  const navigate = useNavigate();
  const overview = api.useSuspenseQuery("get", "/api/v1/banks/{id}/calibration", byId(bank.id), {
    refetchInterval: ({ state }) => state.data?.running && !state.data.job_id && 2000,
  }).data;
  const start = api.useMutation("post", "/api/v1/banks/{id}/calibration");
  const jobId = start.data?.id ?? overview.job_id;
  return (
    <Stack gap="lg">
      <Section
        title={t("Learn from the answers")}
        hint={t(
          "Calibration finds how hard each item really is, and which items need attention. Nothing changes until you apply it.",
        )}
        actions={
          bank.editable && (
            <Button loading={start.isPending} disabled={overview.running} onClick={() => start.mutate(byId(bank.id))}>
              {t("Calibrate now")}
            </Button>
          )
        }
      >
        {jobId && (
          <JobProgress
            jobId={jobId}
            label={t("Starting the calibration")}
            onEnd={({ result }) =>
              typeof result === "number" &&
              navigate({ to: "/banks/$bankId/calibrations/$runId", params: { bankId: bank.id, runId: result } })
            }
          />
        )}
        <Text size="sm">
          {overview.running && !jobId
            ? t("A calibration is running.")
            : t("It also begins by itself after {{needed}} new answers. So far there are {{answers}}.", {
                needed: decimal(overview.needed),
                answers: decimal(overview.new_answers),
              })}
        </Text>
      </Section>
      <Runs runs={overview.runs} />
      <PaperTests bankId={bank.id} editable={bank.editable} />
    </Stack>
  );
}

function Runs({ runs }: { runs: CalibrationRun[] }) {
  const listing = useListing(10);
  return (
    <Stack gap="xs">
      <Title order={2}>{t("Calibrations")}</Title>
      <List
        label={t("Calibrations")}
        listing={listing}
        result={{ data: pageOf(runs, listing, (run) => dateTime(run.created_at)) }}
        rowKey={({ id }) => id}
        empty={
          <Empty
            icon={IconRulerMeasure}
            title={t("This bank has not been calibrated")}
            text={t("Give a test or upload an answer sheet, then calibrate. One class is enough to start.")}
          />
        }
        columns={[
          {
            title: t("Results"),
            cell: ({ id, bank_id, created_at }) => (
              <TextLink to="/banks/$bankId/calibrations/$runId" params={{ bankId: bank_id, runId: id }} fw={550}>
                {dateTime(created_at)}
              </TextLink>
            ),
          },
          { title: t("Answers"), cell: ({ summary }) => decimal(summary.answers) },
          { title: t("Items"), cell: ({ summary }) => summary.items },
          { title: t("Need attention"), cell: ({ summary }) => summary.attention },
          { title: t("State"), cell: (run) => <RunState run={run} /> },
        ]}
      />
    </Stack>
  );
}

function PaperTests({ bankId, editable }: { bankId: number; editable: boolean }) {
  const listing = useListing(10);
  const params = { path: { id: bankId }, query: listing.query };
  const sheets = api.useQuery("get", "/api/v1/banks/{id}/answer-sheets", { params }, steadyRows);
  const archive = api.useMutation("patch", "/api/v1/answer-sheets/{id}");
  return (
    <Stack gap="xs">
      <Title order={2}>{t("Answer sheets")}</Title>
      <List
        label={t("Answer sheets")}
        listing={listing}
        result={sheets}
        rowKey={({ id }) => id}
        filters={
          editable && (
            <ButtonLink ms="auto" to="/banks/$bankId/answer-sheets/new" params={{ bankId }} variant="default">
              {t("Upload answers")}
            </ButtonLink>
          )
        }
        empty={
          <Empty
            icon={IconFileSpreadsheet}
            title={t("No answer sheets")}
            text={t("Answers that you have in a spreadsheet can calibrate the items too.")}
          />
        }
        columns={[
          {
            title: t("Name"),
            cell: ({ id, name }) => (
              <TextLink to="/banks/$bankId/answer-sheets/$sheetId" params={{ bankId, sheetId: id }} fw={550}>
                {name}
              </TextLink>
            ),
          },
          { title: t("Students"), cell: ({ students }) => students },
          { title: t("Items"), cell: ({ items }) => items },
          { title: t("Uploaded"), cell: ({ created_at }) => date(created_at) },
          { title: t("State"), cell: ({ archived }) => (archived ? t("Left out") : t("Counts")) },
          {
            title: t("Actions"),
            header: "",
            width: 130,
            cell: ({ id, archived }) =>
              editable && (
                <Button
                  size="compact-sm"
                  variant="subtle"
                  onClick={() => archive.mutate({ ...byId(id), body: { archived: !archived } })}
                >
                  {archived ? t("Count again") : t("Leave out")}
                </Button>
              ),
          },
        ]}
      />
    </Stack>
  );
}
