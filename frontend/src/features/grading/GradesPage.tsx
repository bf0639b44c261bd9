import { Alert, Badge, Group, Select, Text } from "@mantine/core";
import { IconUsers } from "@tabler/icons-react";
import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { GradingReport, GradingResult, RubricGrade } from "@/api/schema";
import { termName } from "@/features/gradebook/termName";
import { GradeBadge } from "@/features/rubrics/phrases";
import { percent, plural, say, t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { List } from "@/ui/List";
import { ButtonLink, TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { MoreMenu } from "@/ui/MoreMenu";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { askOverride } from "./OverrideForm";
import { isBehind, markInWords, obstacle, pickedCriteria, useReport } from "./report";

const differs = (own?: RubricGrade, other?: RubricGrade) => !!own && !!other && own.level !== other.level;

const filters = {
  all: { label: t("Everyone"), keeps: () => true },
  any: { label: t("The three grades disagree"), keeps: (r) => r.disagree },
  mean: { label: t("Rubric and mean disagree"), keeps: (r) => differs(r.explanation.grade, r.mean) },
  norm: { label: t("Rubric and class comparison disagree"), keeps: (r) => differs(r.explanation.grade, r.norm) },
  none: { label: t("No grade"), keeps: (r) => r.status !== "graded" },
} satisfies Record<string, { label: string; keeps(result: GradingResult): boolean }>;

const titles = {
  rubric: t("By the rubric"),
  norm: t("Against the class"),
  mean: t("Plain mean"),
  mark: t("In the gradebook"),
};

function exportGrades({ column, results }: GradingReport): void {
  const head = [
    t("Student"),
    ...[titles.rubric, titles.norm, titles.mean].flatMap((title) => [title, t("Level")]),
    titles.mark,
    t("Reason for the override"),
  ];
  const rows = results.map((r) => [
    r.name,
    ...[r.explanation.grade, r.norm, r.mean].flatMap((grade) => [grade?.score, grade?.word]),
    markInWords(r.mark),
    r.override?.reason,
  ]);
  downloadCsv(column.name, [head, ...rows]);
}

/** A rubric's grades for a class, beside the two other ways of grading. */
export function GradesPage() {
  const report = useReport();
  const { column, term, setup, definition, results, editable } = report;
  const params = { columnId: column.id };
  const changeable = editable && !term.closed;
  const navigate = useNavigate();
  const listing = useListing();
  const [filter, setFilter] = useState<keyof typeof filters>("all");
  const options = Object.entries(filters).map(([value, { label, keeps }]) => ({
    value: value as keyof typeof filters,
    label: `${label} (${results.filter(keeps).length})`,
  }));
  return (
    <Page
      title={column.name}
      back={{
        label: report.class_name,
        link: { to: "/classes/$classId/gradebook", params: { classId: term.class_id }, search: { term: term.id } },
      }}
      subtitle={[
        termName(term.name),
        t("Version {{version}} of the rubric", { version: setup.version }),
        !!setup.norm_share && t("{{share}} against the class", { share: percent(setup.norm_share) }),
        column.released ? t("Released") : t("Not released"),
      ]
        .filter(Boolean)
        .join(" · ")}
      actions={
        <>
          <ButtonLink to="/rubric-columns/$columnId/explanations" params={params} variant="default">
            {t("Explanations")}
          </ButtonLink>
          {changeable && pickedCriteria(report).length > 0 && (
            <ButtonLink to="/rubric-columns/$columnId/mark" params={params}>
              {t("Mark")}
            </ButtonLink>
          )}
          <MoreMenu
            of={column.name}
            actions={[
              changeable && {
                label: t("Set-up"),
                onClick: () => navigate({ to: "/rubric-columns/$columnId/setup", params }),
              },
              report.latest_version > 0 && {
                label: t("Open the rubric"),
                onClick: () => navigate({ to: "/rubrics/$rubricId", params: { rubricId: setup.rubric_id } }),
              },
              { label: t("Export"), onClick: () => exportGrades(report) },
            ]}
          />
        </>
      }
    >
      <Notices report={report} changeable={changeable} />
      <List
        label={t("Grades")}
        listing={listing}
        result={{ data: pageOf(results.filter(filters[filter].keeps), listing, ({ name }) => name) }}
        rowKey={({ student_id }) => student_id}
        filters={
          <Select
            aria-label={t("Show")}
            w={320}
            data={options}
            value={filter}
            onChange={(chosen) => setFilter(chosen ?? "all")}
          />
        }
        empty={<Empty icon={IconUsers} title={t("Nobody to show")} />}
        columns={[
          {
            title: t("Student"),
            cell: ({ student_id, name, disagree }) => (
              <Group gap="xs">
                {" "}
                <TextLink
                  to="/rubric-columns/$columnId/explanations"
                  params={params}
                  search={{ student: student_id }}
                  fw={550}
                >
                  {name}
                </TextLink>
                {disagree && (
                  <Badge variant="default" fw={500}>
                    {t("Grades disagree")}
                  </Badge>
                )}
              </Group>
            ),
          },
          {
            title: titles.rubric,
            cell: (r) =>
              r.explanation.grade ? <GradeBadge grade={r.explanation.grade} of={definition} /> : obstacle(report, r),
          },
          { title: titles.norm, cell: ({ norm }) => <GradeBadge grade={norm} of={definition} /> },
          { title: titles.mean, cell: ({ mean }) => <GradeBadge grade={mean} of={definition} /> },
          {
            title: titles.mark,
            cell: (result) => (
              <Group gap="xs">
                {markInWords(result.mark)}
                {result.override && <Badge title={result.override.reason}>{t("Overridden")}</Badge>}
                {isBehind(result) && <Badge color="yellow">{t("Would change")}</Badge>}
              </Group>
            ),
          },
          {
            title: t("Actions"),
            header: "",
            width: 50,
            cell: (result) =>
              editable && (
                <MoreMenu
                  inRow
                  of={result.name}
                  actions={[{ label: t("Override…"), onClick: () => askOverride({ report, result }) }]}
                />
              ),
          },
        ]}
      />
      <Text size="sm" c="dimmed">
        {t(
          "The rubric judges by fixed standards (criterion-referenced). “Against the class” applies the same rules to how far each mark lies from the class’s mean (norm-referenced, by z-scores).",
        )}
      </Text>
    </Page>
  );
}

function Notices({ report, changeable }: { report: GradingReport; changeable: boolean }) {
  const { column, results, latest_version, problem } = report;
  const behind = results.filter(isBehind).length;
  const uncovered = results.filter(({ status }) => status === "no_rule").length;
  const notice = (words: string, label?: string, version?: number): ReactNode => (
    <Alert color="yellow" py="xs">
      <Group justify="space-between">
        {words}
        {changeable && label && (
          <ButtonLink
            size="xs"
            variant="default"
            to="/rubric-columns/$columnId/setup"
            params={{ columnId: column.id }}
            search={{ version }}
          >
            {label}
          </ButtonLink>
        )}
      </Group>
    </Alert>
  );
  return (
    <>
      {problem && notice(say(problem), t("Correct the set-up"))}
      {changeable &&
        latest_version > report.setup.version &&
        notice(
          t("The rubric is now at version {{version}}.", { version: latest_version }),
          t("See what would change"),
          latest_version,
        )}
      {behind > 0 &&
        notice(
          plural(
            behind,
            "{{count}} grade is held as it was, though its marks have changed.",
            "{{count}} grades are held as they were, though their marks have changed.",
          ),
          t("See the differences"),
        )}
      {uncovered > 0 &&
        notice(
          plural(
            uncovered,
            "No rule applies to {{count}} student, who has no grade. Add a rule, or override it.",
            "No rule applies to {{count}} students, who have no grade. Add a rule, or override them.",
          ),
        )}
    </>
  );
}
