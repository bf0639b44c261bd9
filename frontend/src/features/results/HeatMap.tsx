import { Button, Group, Select, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useState } from "react";
import type { InsightClassResult, InsightStanding, InsightStudentResult } from "@/api/schema";
import { childrenOf } from "@/features/curriculum/tree";
import { percent, t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { Pager, SearchBox } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { Section } from "@/ui/Page";
import classes from "./Results.module.css";
import { bands, type Status, StatusTag, statuses, Tag } from "./standing";

const masteryOf = (student: InsightStudentResult) => student.profile.overall.mastery ?? 2;

export function HeatMap({ result }: { result: InsightClassResult }) {
  const { tree, students } = result;
  const listing = useListing(35);
  const [order, setOrder] = useState("name");
  const sorted = order === "name" ? students : students.toSorted((a, b) => masteryOf(a) - masteryOf(b));
  const page = pageOf(sorted, listing, ({ name }) => name);
  const children = childrenOf(tree);
  const concepts = tree.flatMap((node, place) => (node.level === "concept" ? [{ ...node, place }] : []));
  return (
    <Section
      title={t("Who knows what")}
      hint={t("Choose a name to see the attempt, answer by answer.")}
      actions={
        <>
          <SearchBox label={t("Students")} listing={listing} />
          <Select
            aria-label={t("Order")}
            w={150}
            value={order}
            onChange={(value) => setOrder(value ?? "name")}
            data={[
              { value: "name", label: t("By name") },
              { value: "mastery", label: t("Weakest first") },
            ]}
          />
          <Button variant="default" leftSection={<IconDownload size={16} />} onClick={() => exportResult(result)}>
            {t("Export")}
          </Button>
        </>
      }
    >
      <Group gap="xs">
        {(Object.keys(statuses) as Status[]).map((status) => (
          <StatusTag key={status} status={status} />
        ))}
      </Group>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section className={classes.scroller} tabIndex={0} aria-label={t("Students by concepts")}>
        <table className={classes.map}>
          <thead>
            <tr>
              <th rowSpan={2} scope="col" className={classes.student}>
                {t("Student")}
              </th>
              <th rowSpan={2} scope="col" align="left">
                {t("Mastery")}
              </th>
              {tree.map(
                ({ id, level, name }) =>
                  level === "topic" &&
                  children.has(id) && (
                    <th key={id} scope="colgroup" colSpan={children.get(id)?.length}>
                      {name}
                    </th>
                  ),
              )}
            </tr>
            <tr>
              {concepts.map(({ id, name }) => (
                <th key={id} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {page.rows.map((student) => (
              <tr key={student.id}>
                <th scope="row" className={classes.student}>
                  <StudentName student={student} />
                </th>
                <td className={classes.overall}>
                  <Overall student={student} />
                </td>
                {concepts.map(({ id, place }) => (
                  <Cell key={id} standing={student.profile.nodes[place]} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <Pager listing={listing} total={page.total} />
    </Section>
  );
}

function StudentName({ student: { name, former, shown_attempt_id, attempts } }: { student: InsightStudentResult }) {
  const shown = former ? t("{{name}} (left)", { name }) : name;
  if (shown_attempt_id === 0) return shown;
  return (
    <>
      <TextLink to="/attempts/$attemptId" params={{ attemptId: shown_attempt_id }}>
        {shown}
      </TextLink>
      {attempts.length > 1 && (
        <Text span size="xs" c="dimmed" ms={6}>
          {t("{{count}} attempts", { count: attempts.length })}
        </Text>
      )}
    </>
  );
}

function stateOf({ attempts, shown_attempt_id }: InsightStudentResult): string {
  const shown = attempts.find(({ id }) => id === shown_attempt_id);
  if (!shown) return t("not started");
  return shown.finished_at ? "" : t("unfinished");
}

function Overall({ student }: { student: InsightStudentResult }) {
  const { mastery, band } = student.profile.overall;
  return (
    <Group gap={6} wrap="nowrap">
      {mastery !== undefined && band && <Tag tone={bands[band].tone}>{percent(mastery)}</Tag>}
      <Text span size="xs" c="dimmed">
        {stateOf(student) || (!band && t("too few answers"))}
      </Text>
    </Group>
  );
}

function Cell({ standing }: { standing?: InsightStanding }) {
  const status = standing?.status ?? "unasked";
  const { label, sign, tone } = statuses[status];
  const chance = standing?.mastery === undefined ? "" : percent(standing.mastery);
  const words = chance ? t("{{status}}: {{chance}} likely to be known", { status: label, chance }) : label;
  return (
    <td className={classes.cell} data-tone={tone} title={words}>
      <span aria-hidden>{status === "undecided" ? `${sign} ${chance}` : sign}</span>
      <span className="visually-hidden">{words}</span>
    </td>
  );
}

function exportResult({ assignment, tree, students }: InsightClassResult): void {
  const points = ({ mastery }: InsightStanding) => (mastery === undefined ? undefined : Math.round(100 * mastery));
  downloadCsv(`${assignment.test_name} ${assignment.class_name}`, [
    [
      t("Student"),
      t("Attempt"),
      t("Mastery %"),
      t("Asked %"),
      t("Profile"),
      ...tree.flatMap(({ name, level }) => (level === "concept" ? [`${name} %`, name] : [`${name} %`])),
    ],
    ...students.map((student) => {
      const { overall, nodes } = student.profile;
      return [
        student.name,
        stateOf(student) || t("finished"),
        points(overall),
        Math.round(100 * overall.coverage),
        overall.band && bands[overall.band].label,
        ...nodes.flatMap((standing) =>
          standing.status ? [points(standing), statuses[standing.status].label] : [points(standing)],
        ),
      ];
    }),
  ]);
}
