import { Button, Text } from "@mantine/core";
import { IconUsers } from "@tabler/icons-react";
import type { InsightClassResult, InsightStudentResult } from "@/api/schema";
import { plural, t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { Figures } from "@/ui/Figures";
import { type Column, List } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { Section } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { Verdict } from "./AbilityResult";
import { ScoreBar } from "./ScoreBar";
import { scaleHint, verdictOf, withMargin } from "./scale";

/** Only a finished attempt has a score. */
function abilityOf({ attempts, shown_attempt_id, profile }: InsightStudentResult) {
  return attempts.find(({ id }) => id === shown_attempt_id)?.finished_at ? profile.ability : undefined;
}

export function ClassScores({ result: { students, scale, assignment } }: { result: InsightClassResult }) {
  const listing = useListing();
  const abilities = students.flatMap((student) => abilityOf(student) ?? []);
  const levels = [...new Set([...(scale?.levels ?? []).map(({ name }) => name), ...abilities.map((a) => a.level)])];
  const mean = Math.round(abilities.reduce((sum, { score }) => sum + score, 0) / abilities.length);
  const count = (n: number) => plural(n, "{{count}} student", "{{count}} students");
  const exportScores = () =>
    downloadCsv(`${assignment.test_name} ${assignment.class_name}`, [
      [t("Student"), t("Score"), t("Margin"), t("Level"), t("Result"), t("Ability"), t("Standard error")],
      ...students.map((student) => {
        const a = abilityOf(student);
        const verdict = a?.passing === undefined ? undefined : verdictOf(a.passing).label;
        return [student.name, a?.score, a?.margin, a?.level, verdict, a?.theta, a?.se];
      }),
    ]);
  const columns: (Column<InsightStudentResult> | false)[] = [
    {
      title: t("Student"),
      width: 200,
      cell: ({ name, shown_attempt_id }) =>
        shown_attempt_id ? (
          <TextLink to="/attempts/$attemptId" params={{ attemptId: shown_attempt_id }}>
            {name}
          </TextLink>
        ) : (
          name
        ),
    },
    {
      title: t("Score"),
      width: 110,
      cell: (student) => {
        const ability = abilityOf(student);
        if (ability) return withMargin(ability);
        return (
          <Text span inherit c="dimmed">
            {student.shown_attempt_id ? t("unfinished") : t("not started")}
          </Text>
        );
      },
    },
    {
      title: t("On the scale from 200 to 800"),
      cell: (student) => {
        const ability = abilityOf(student);
        return ability && <ScoreBar {...ability} scale={scale} />;
      },
    },
    levels.some(Boolean) && { title: t("Level"), width: 160, cell: (student) => abilityOf(student)?.level },
    Boolean(scale?.pass_score) && {
      title: t("Result"),
      width: 160,
      cell: (student) => {
        const passing = abilityOf(student)?.passing;
        return passing !== undefined && <Verdict passing={passing} />;
      },
    },
  ];
  return (
    <>
      {abilities.length > 0 && (
        <Section title={t("The class")} hint={scaleHint}>
          <Figures
            figures={[
              { label: t("Mean score"), value: String(mean) },
              ...levels.map(
                (name) =>
                  name !== undefined && {
                    label: name,
                    value: count(abilities.filter(({ level }) => level === name).length),
                  },
              ),
            ]}
          />
        </Section>
      )}
      <List
        label={t("Scores")}
        listing={listing}
        result={{ data: pageOf(students, listing, ({ name }) => name) }}
        rowKey={({ id }) => id}
        columns={columns.filter((column) => column !== false)}
        empty={<Empty icon={IconUsers} title={t("No students have this test")} />}
        filters={
          <Button ms="auto" variant="default" onClick={exportScores}>
            {t("Export")}
          </Button>
        }
      />
    </>
  );
}
