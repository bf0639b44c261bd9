import { Button, Group, Paper, Stack, Table, Text, Title } from "@mantine/core";
import { IconPrinter } from "@tabler/icons-react";
import { useSearch } from "@tanstack/react-router";
import type { GradingReport, GradingResult } from "@/api/schema";
import { termName } from "@/features/gradebook/termName";
import { FiredRules, Limiting, membershipsInWords, methodInWords } from "@/features/rubrics/Explanation";
import { GradeBadge, pickInWords } from "@/features/rubrics/phrases";
import { date, decimal, percent, t } from "@/i18n";
import { Pager } from "@/ui/List";
import { pageOf, useListing } from "@/ui/listing";
import { Page } from "@/ui/Page";
import classes from "./Grading.module.css";
import { askOverride } from "./OverrideForm";
import { backTo, isBehind, markInWords, obstacle, useReport } from "./report";

/** The reasons for one student's grade, or for everyone's, a student to a printed page. */
export function ExplanationsPage() {
  const report = useReport();
  const { student } = useSearch({ strict: false });
  const listing = useListing(200);
  const chosen = report.results.filter(({ student_id }) => !student || student_id === student);
  const [first] = chosen;
  return (
    <Page
      title={student ? t("Why this grade") : t("Explanations")}
      back={backTo(report)}
      actions={
        <>
          {student && first && report.editable && (
            <Button variant="default" onClick={() => askOverride({ report, result: first })}>
              {t("Override…")}
            </Button>
          )}
          <Button leftSection={<IconPrinter size={16} />} onClick={() => print()}>
            {t("Print")}
          </Button>
        </>
      }
    >
      {!first && <Text>{t("There is no grade to explain.")}</Text>}
      <div>
        {pageOf(chosen, listing, () => "").rows.map((result) => (
          <Sheet key={result.student_id} report={report} result={result} />
        ))}
      </div>
      <div className="no-print">
        <Pager listing={listing} total={chosen.length} />
      </div>
    </Page>
  );
}

function Sheet({ report, result }: { report: GradingReport; result: GradingResult }) {
  const { definition, column, setup } = report;
  const { explanation, override } = result;
  const marks = definition.criteria.map((criterion, k) => {
    const [reading, input, pick] = [explanation.readings[k], result.inputs[k], result.picks[criterion.id]];
    if (reading?.mark === undefined)
      return [criterion.name, input?.excused ? t("Excused") : t("No mark"), t("Not counted, and not taken as zero")];
    const mark = t("{{mark}} of {{max}}", { mark: decimal(reading.mark, 1), max: criterion.max });
    const picked = pick && setup.feeds[criterion.id]?.kind === "picked";
    return [
      criterion.name,
      picked ? pickInWords(criterion, pick) : mark,
      membershipsInWords(criterion, reading),
      input?.z === undefined ? "" : decimal(input.z, 1),
    ];
  });
  return (
    <Paper component="article" p="xl" className={classes.sheet} aria-label={result.name}>
      <Stack>
        <Group justify="space-between" align="flex-start">
          <div>
            <Title order={2} size="h1" dir="auto">
              {result.name}
            </Title>
            <Text c="dimmed" size="sm">
              {[column.name, report.class_name, termName(report.term.name)].join(" · ")}
            </Text>
          </div>
          <Stack gap={0} align="flex-end">
            <Text fz="1.6rem" fw={650} lh={1.3}>
              {markInWords(result.mark)}
            </Text>
            <Text c="dimmed" size="sm">
              {t("out of {{max}}", { max: column.max_points })}
            </Text>
          </Stack>
        </Group>
        {override && (
          <Text className={classes.note} dir="auto">
            {t("{{name}} set this grade on {{when}}, in place of the rubric’s ({{mark}}). The reason: {{reason}}", {
              name: override.actor_name,
              when: date(override.created_at),
              mark: markInWords(result.computed),
              reason: override.reason,
            })}
          </Text>
        )}
        {isBehind(result) && (
          <Text className={classes.note}>
            {t(
              "Marks have changed since this grade was given. What follows explains today’s marks, which come to: {{mark}}.",
              { mark: markInWords(result.computed) },
            )}
          </Text>
        )}
        <Title order={3}>{t("The marks, in words")}</Title>
        <Table
          horizontalSpacing={0}
          data={{
            head: [t("Criterion"), t("Mark"), t("How far each word fits"), t("Against the class (z)")],
            body: marks,
          }}
        />
        {explanation.grade ? (
          <>
            <Title order={3}>{t("The rules that apply, and how strongly")}</Title>
            <FiredRules definition={definition} explanation={explanation} />
            <Title order={3}>{t("The grade")}</Title>
            <Group gap="xl">
              {[
                { title: t("By the rubric"), grade: explanation.grade },
                { title: t("Against the class"), grade: result.norm },
                { title: t("Plain mean"), grade: result.mean },
              ].map(({ title, grade }) => (
                <div key={title}>
                  <Text size="xs" c="dimmed">
                    {title}
                  </Text>
                  <GradeBadge grade={grade} of={definition} />
                </div>
              ))}
            </Group>
            <Limiting definition={definition} explanation={explanation} />
            {!!setup.norm_share && (
              <Text size="sm">
                {t("The grade is {{own}} by the rubric and {{share}} against the class.", {
                  own: percent(1 - setup.norm_share),
                  share: percent(setup.norm_share),
                })}
              </Text>
            )}
            <Text size="xs" c="dimmed">
              {t("{{method}} This is version {{version}} of the rubric.", {
                method: methodInWords(definition),
                version: setup.version,
              })}
            </Text>
          </>
        ) : (
          <Text>{t("The rubric gives no grade. {{why}}.", { why: obstacle(report, result) ?? "" })}</Text>
        )}
      </Stack>
    </Paper>
  );
}
