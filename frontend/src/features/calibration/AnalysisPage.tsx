import { BarChart, LineChart } from "@mantine/charts";
import { Alert, Badge, Group, Paper, SimpleGrid, Table } from "@mantine/core";
import { IconHourglass } from "@tabler/icons-react";
import { useParams } from "@tanstack/react-router";
import type { ComponentProps } from "react";
import { api, byId } from "@/api/queries";
import type { Analysis } from "@/api/schema";
import { useCan } from "@/app/session";
import { ScoreBar } from "@/features/ability/ScoreBar";
import { reliabilityWords, scaleHint, withMargin } from "@/features/ability/scale";
import { readableTitle } from "@/features/items/words";
import { decimal, percent, t } from "@/i18n";
import { ChartFrame } from "@/ui/ChartFrame";
import { Figures } from "@/ui/Figures";
import { type Column, List } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { Page, Section } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { ExcelButton, fixed } from "./parts";

export function TestAnalysisPage() {
  const { testId } = useParams({ from: "/app/tests/$testId/analysis" });
  const analysis = api.useSuspenseQuery("get", "/api/v1/tests/{id}/analysis", byId(testId)).data;
  const own = api.useQuery("get", "/api/v1/tests/{id}", byId(testId), { enabled: useCan()("tests.assign") }).data;
  const back = own && { label: own.name, link: { to: "/tests/$testId", params: { testId } } as const };
  return <Report analysis={analysis} back={back} exportAt={`/api/v1/tests/${testId}/analysis/export`} />;
}

export function PaperAnalysisPage() {
  const { bankId, sheetId } = useParams({ from: "/app/banks/$bankId/answer-sheets/$sheetId" });
  const analysis = api.useSuspenseQuery("get", "/api/v1/answer-sheets/{id}/analysis", byId(sheetId)).data;
  const back = { label: t("Calibration"), link: { to: "/banks/$bankId/calibration", params: { bankId } } as const };
  return <Report analysis={analysis} back={back} exportAt={`/api/v1/answer-sheets/${sheetId}/analysis/export`} paper />;
}

interface Props {
  analysis: Analysis;
  back: ComponentProps<typeof Page>["back"];
  exportAt: string;
  paper?: boolean;
}

function Report({ analysis, back, exportAt, paper }: Props) {
  const { students, reliability, alpha, margin, items, calibrated } = analysis;
  return (
    <Page
      title={t("Analysis")}
      back={back}
      subtitle={
        <Group gap="xs">
          {analysis.name}
          {analysis.simulated && <Badge color="yellow">{t("Includes simulated attempts")}</Badge>}
        </Group>
      }
      actions={<ExcelButton href={exportAt} />}
    >
      {calibrated < items.length && (
        <Alert color="yellow">
          {t(
            "Calibrated items: {{calibrated}} of {{items}}. For the others, this rests on the values that teachers set.",
            {
              calibrated,
              items: items.length,
            },
          )}
        </Alert>
      )}
      {students === 0 ? (
        <Paper>
          <Empty icon={IconHourglass} title={t("Nobody has finished this test yet")} />
        </Paper>
      ) : (
        <Section title={t("How well it measures")} hint={scaleHint}>
          <Figures
            figures={[
              { label: t("Students"), value: decimal(students) },
              { label: t("Reliability"), value: fixed(reliability), note: reliabilityWords(reliability) },
              alpha !== undefined && { label: t("Cronbach’s alpha"), value: fixed(alpha) },
              { label: t("Margin of a score"), value: `± ${margin}` },
            ]}
          />
        </Section>
      )}
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <ItemMap analysis={analysis} />
        <Information analysis={analysis} />
      </SimpleGrid>
      {!paper && students > 0 && <Classes analysis={analysis} />}
      <Items analysis={analysis} paper={paper} />
    </Page>
  );
}

function ItemMap({ analysis: { bins } }: { analysis: Analysis }) {
  const title = t("Scores, and items against students");
  const table = [[t("Score"), t("Students"), t("Items")], ...bins.map((bin) => [bin.score, bin.students, bin.items])];
  const shared = { data: bins, dataKey: "score", withLegend: true, yAxisProps: { allowDecimals: false } };
  return (
    <Section title={title} hint={t("Items measure best the students who are right above them.")}>
      <ChartFrame label={title} table={table}>
        <BarChart
          {...shared}
          h={180}
          series={[{ name: "students", label: t("Students"), color: "var(--brand-ink)" }]}
        />
        <BarChart
          {...shared}
          h={150}
          withXAxis={false}
          legendProps={{ verticalAlign: "bottom" }}
          yAxisProps={{ allowDecimals: false, reversed: true }}
          series={[{ name: "items", label: t("Items, by difficulty"), color: "orange.6" }]}
        />
      </ChartFrame>
    </Section>
  );
}

function Information({ analysis: { bins } }: { analysis: Analysis }) {
  const title = t("Information curve");
  const data = bins.map(({ score, information }) => ({ score, information: Math.round(10 * information) / 10 }));
  return (
    <Section title={title} hint={t("The test is most precise where the curve is high. At 7, a margin is about ± 70.")}>
      <ChartFrame label={title} table={[[t("Score"), t("Information")], ...data.map(Object.values<number>)]}>
        <LineChart
          h={330}
          data={data}
          dataKey="score"
          withDots={false}
          series={[{ name: "information", label: t("Information"), color: "var(--brand-ink)" }]}
        />
      </ChartFrame>
    </Section>
  );
}

function Classes({ analysis: { classes } }: { analysis: Analysis }) {
  return (
    <Section title={t("Classes")} hint={t("Where two margins overlap much, the difference may be chance.")}>
      <Table.ScrollContainer minWidth={560} type="native">
        <Table
          data={{
            head: [t("Class"), t("Students"), t("Mean score"), t("Spread (SD)"), t("On the scale from 200 to 800")],
            body: classes.map(({ name, students, mean, margin, sd }) => [
              name,
              students,
              withMargin({ score: mean, margin }),
              sd,
              <ScoreBar key={name} score={mean} margin={margin} />,
            ]),
          }}
        />
      </Table.ScrollContainer>
    </Section>
  );
}

function Items({ analysis: { items, bank_id, students }, paper }: Pick<Props, "analysis" | "paper">) {
  const listing = useListing(15);
  const columns: Column<Analysis["items"][number]>[] = [
    {
      title: t("Item"),
      cell: ({ id, title }) => (
        <TextLink to="/banks/$bankId/items/$itemId" params={{ bankId: bank_id, itemId: id }} lineClamp={2}>
          {readableTitle(title)}
        </TextLink>
      ),
    },
    {
      title: t("Difficulty, as a score"),
      width: 190,
      cell: ({ score, calibrated }) => (calibrated ? score : t("{{score}} (not calibrated)", { score })),
    },
    { title: t("Asked of"), width: 100, cell: (item) => percent(item.students / Math.max(students, 1)) },
  ];
  // In an adaptive test these two would mislead.
  if (paper) {
    columns.push(
      { title: t("Right"), width: 80, cell: ({ mean }) => mean !== undefined && percent(mean) },
      { title: t("Correlation with the rest"), width: 200, cell: ({ rest }) => rest !== undefined && fixed(rest) },
    );
  }
  return (
    <List
      label={t("Items")}
      listing={listing}
      result={{ data: pageOf(items, listing, ({ title }) => title) }}
      rowKey={({ id }) => id}
      columns={columns}
      empty={<Empty icon={IconHourglass} title={t("All of its items have been archived or reworded")} />}
    />
  );
}
