import { Group, List, Paper } from "@mantine/core";
import { IconTimeline } from "@tabler/icons-react";
import { useParams } from "@tanstack/react-router";
import { api } from "@/api/queries";
import type { KnowledgePeriod, KnowledgeStudent, KnowledgeStudentConcept } from "@/api/schema";
import { useClass } from "@/features/classes/useClass";
import map from "@/features/results/Results.module.css";
import { Tag } from "@/features/results/standing";
import { date, percent, plural, t } from "@/i18n";
import { ChartFrame } from "@/ui/ChartFrame";
import { Pager, SearchBox } from "@/ui/List";
import { pageOf, useListing } from "@/ui/listing";
import { Page, Section } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { AssignPractice } from "./AssignPractice";
import classes from "./Knowledge.module.css";
import { ModelNote, range, toneOf, whileUpdating } from "./parts";
import { Range } from "./Range";

export function StudentKnowledgePage() {
  const group = useClass();
  const { bankId = 0, studentId = 0 } = useParams({ strict: false });
  const params = { path: { id: group.id, bank_id: bankId, student_id: studentId } };
  const path = "/api/v1/classes/{id}/knowledge/{bank_id}/students/{student_id}";
  const view = api.useSuspenseQuery("get", path, { params }, whileUpdating).data;
  const answered = view.concepts.length > 0;
  return (
    <Page
      title={view.name}
      subtitle={view.subject.name}
      back={{
        label: group.name,
        link: { to: "/classes/$classId/knowledge", params: { classId: group.id }, search: { bank: bankId } },
      }}
      actions={answered && <AssignPractice bankId={bankId} studentId={studentId} />}
    >
      {answered && (
        <Section
          title={t("What to practise next")}
          hint={t("Where practice should help most, which is not always the weakest concept.")}
        >
          <List type="ordered" style={{ listStyleType: "decimal" }}>
            {view.next.map(({ id, name }) => (
              <List.Item key={id}>{name}</List.Item>
            ))}
          </List>
        </Section>
      )}
      {answered && <HeatMap view={view} />}
      {!answered && !view.updating && (
        <Paper>
          <Empty icon={IconTimeline} title={t("No answers yet")} />
        </Paper>
      )}
      <ModelNote model={view.model} updating={view.updating} />
    </Page>
  );
}

function nameOf({ test, sittings }: KnowledgePeriod): string {
  return test ?? plural(sittings, "{{count}} sitting", "{{count}} sittings");
}

function HeatMap({ view: { name, periods, concepts } }: { view: KnowledgeStudent }) {
  const listing = useListing(30);
  const page = pageOf(concepts, listing, (concept) => `${concept.name} ${concept.topic}`);
  const numbered = periods.map((period, place) => ({ ...period, place }));
  const table = [
    [
      t("Concept"),
      ...periods.map((period) => `${nameOf(period)}, ${date(period.end)}`),
      t("Now"),
      t("From"),
      t("To"),
      t("Answers"),
    ],
    ...concepts.map(({ name, cells, now }) => [
      name,
      ...numbered.map(({ place }) => cells.find(({ period }) => period === place)?.chance),
      ...[now.chance, now.low, now.high, now.answers],
    ]),
  ];
  return (
    <Section
      title={t("Concepts over time")}
      hint={t(
        "The chance of a right answer to a typical item. The true chance is in the range four times out of five.",
      )}
      actions={concepts.length > 10 && <SearchBox label={t("Concepts")} listing={listing} />}
    >
      <Group gap="xs">
        <Tag tone="bad">{t("Under 50%")}</Tag>
        <Tag tone="unsure">{t("50% to 69%")}</Tag>
        <Tag tone="good">{t("70% or more")}</Tag>
      </Group>
      <ChartFrame label={t("{{name}}: concepts over time", { name })} table={table}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
        <section className={map.scroller} tabIndex={0} aria-label={t("Heat map")}>
          <table className={map.map}>
            <thead>
              <tr>
                <th scope="col" className={map.student}>
                  {t("Concept")}
                </th>
                {numbered.map((period) => (
                  <th key={period.place} scope="col">
                    {nameOf(period)}
                    <br />
                    {date(period.end)}
                  </th>
                ))}
                <th scope="col">{t("Now")}</th>
                <th scope="col">{t("Answers")}</th>
              </tr>
            </thead>
            <tbody>
              {page.rows.map((concept) => (
                <tr key={concept.id}>
                  <th scope="row" className={map.student} title={concept.topic}>
                    {concept.name}
                  </th>
                  {numbered.map(({ place }) => (
                    <Cell key={place} concept={concept} period={place} />
                  ))}
                  <td className={map.overall}>
                    <Range estimate={concept.now} />
                  </td>
                  <td className={map.overall} align="center">
                    {concept.now.answers}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
        <Pager listing={listing} total={page.total} />
      </ChartFrame>
    </Section>
  );
}

function Cell({ concept, period }: { concept: KnowledgeStudentConcept; period: number }) {
  const latest = concept.cells.findLast((cell) => cell.period <= period);
  if (latest?.period === period) {
    return (
      <td className={map.cell} data-tone={toneOf(latest.chance)} title={range(latest)}>
        {percent(latest.chance)}
      </td>
    );
  }
  return (
    <td
      className={`${map.cell} ${classes.carried}`}
      data-tone={latest ? toneOf(latest.chance) : "none"}
      title={t("Not asked")}
    >
      <span className="visually-hidden">{t("Not asked")}</span>
    </td>
  );
}
