import { LineChart } from "@mantine/charts";
import { Button, SimpleGrid, Table, Text } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { api, byId, queryClient } from "@/api/queries";
import type { KnowledgeVersion, TracingTrial } from "@/api/schema";
import { date, decimal, percent, plural, t } from "@/i18n";
import { ChartFrame } from "@/ui/ChartFrame";
import { Figures } from "@/ui/Figures";
import { JobProgress } from "@/ui/JobProgress";
import { Section } from "@/ui/Page";
import { modelName, quality } from "./parts";

export function Training({ bankId, editable }: { bankId: number; editable: boolean }) {
  const training = api.useSuspenseQuery("get", "/api/v1/banks/{id}/knowledge", byId(bankId), {
    refetchInterval: ({ state }) => state.data?.running === true && 1000,
  }).data;
  const start = api.useMutation("post", "/api/v1/banks/{id}/knowledge");
  const { running, job_id, curve, versions } = training;
  const [current] = versions;
  // Someone else's training has no progress bar to do this.
  useDidUpdate(() => void queryClient.invalidateQueries(), [current?.version]);
  const epochs = curve.filter(({ epoch, model }) => epoch && model !== "blend");
  const trials = running ? curve.filter(({ epoch }) => !epoch) : (current?.summary.trials ?? []);
  return (
    <Section
      title={t("The model of knowledge")}
      hint={t(
        "It predicts each student’s next answer from all their earlier ones. Ogive tries several kinds, and keeps the one that predicts best for students it has not learnt from.",
      )}
      actions={
        editable && (
          <Button
            variant="default"
            loading={start.isPending}
            disabled={running}
            onClick={() => start.mutate(byId(bankId))}
          >
            {t("Train now")}
          </Button>
        )
      }
    >
      {current && <InUse version={current} />}
      {job_id && <JobProgress jobId={job_id} label={t("Starting the training")} />}
      <Text size="sm">
        {running
          ? t("A new model is being trained. This one stays in use until then.")
          : t("It trains again by itself after {{needed}} new answers. So far there are {{answers}}.", {
              needed: decimal(training.needed),
              answers: decimal(training.new_answers),
            })}
      </Text>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl">
        {trials.length > 0 && <Trials trials={trials} />}
        {epochs.length > 0 && <Curve epochs={epochs} trials={curve} />}
        {versions.length > 2 && <Earlier versions={versions.slice(1, -1)} />}
      </SimpleGrid>
    </Section>
  );
}

function InUse({ version: { version, created_at, summary } }: { version: KnowledgeVersion }) {
  const { chosen, answers, students } = summary;
  return (
    <Figures
      figures={[
        {
          label: t("In use"),
          value: modelName(chosen.model),
          note: created_at
            ? t("Version {{version}}, {{date}}", { version, date: date(created_at) })
            : t("It goes by the items’ difficulties as they were written."),
        },
        chosen.answers > 0 && {
          label: t("How well it predicts"),
          value: quality(chosen),
          note: t("AUC {{auc}}, where guessing gives 0.5 and perfect is 1", { auc: decimal(chosen.auc) }),
        },
        answers > 0 && {
          label: t("Learnt from"),
          value: plural(answers, "{{count}} answer", "{{count}} answers"),
          note: plural(students, "{{count}} student", "{{count}} students"),
        },
      ]}
    />
  );
}

function Trials({ trials }: { trials: TracingTrial[] }) {
  const body = trials.map(({ model, auc, accuracy, log_loss }) => [
    modelName(model),
    decimal(auc, 3),
    percent(accuracy),
    decimal(log_loss, 3),
  ]);
  const head = [t("Models tried"), t("AUC"), t("Accuracy"), t("Log loss")];
  return <Table verticalSpacing={4} horizontalSpacing={6} h="fit-content" data={{ head, body }} />;
}

function Earlier({ versions }: { versions: KnowledgeVersion[] }) {
  const body = versions.map(({ version, created_at = "", summary: { chosen } }) => [
    t("Version {{version}}, {{date}}", { version, date: date(created_at) }),
    modelName(chosen.model),
    chosen.answers > 0 ? decimal(chosen.auc, 3) : "",
  ]);
  return (
    <Table
      verticalSpacing={4}
      horizontalSpacing={6}
      h="fit-content"
      data={{ head: [t("Earlier versions"), t("Model"), t("AUC")], body }}
    />
  );
}

function Curve({ epochs, trials }: { epochs: TracingTrial[]; trials: TracingTrial[] }) {
  const round = (auc: number) => Math.round(1e4 * auc) / 1e4;
  const regression = trials.find(({ model }) => model === "logistic")?.auc;
  const data = epochs.map(({ epoch, auc }) => ({
    epoch,
    auc: round(auc),
    regression: regression && round(regression),
  }));
  return (
    <ChartFrame
      label={t("Training curve")}
      table={[[t("Epoch"), t("AUC")], ...data.map(({ epoch, auc }) => [epoch, auc])]}
    >
      <LineChart
        h={220}
        data={data}
        dataKey="epoch"
        curveType="linear"
        xAxisLabel={t("Epoch")}
        yAxisLabel={t("AUC")}
        yAxisProps={{ domain: ["auto", "auto"] }}
        withLegend
        lineProps={({ name }) => (name === "auc" ? {} : { dot: false })}
        series={[
          { name: "auc", label: modelName("sgrur"), color: "var(--brand-ink)" },
          { name: "regression", label: modelName("logistic"), color: "gray.6", strokeDasharray: "4 4" },
        ]}
      />
    </ChartFrame>
  );
}
