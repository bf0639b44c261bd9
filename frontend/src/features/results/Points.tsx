import { Button, Group, Paper, Progress, Text } from "@mantine/core";
import { IconUsers } from "@tabler/icons-react";
import type { DeliveryPoints, InsightClassResult, InsightStudentResult } from "@/api/schema";
import { decimal, percent, t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { Figures } from "@/ui/Figures";
import { List } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { Empty } from "@/ui/Status";

const shareOf = ({ earned, possible }: DeliveryPoints) => (possible > 0 ? earned / possible : 0);

export const outOf = (earned: number, possible: number) =>
  t("{{earned}} of {{possible}}", { earned: decimal(earned), possible: decimal(possible) });

/** One attempt's score on a fixed form. */
export function AttemptPoints({ points }: { points?: DeliveryPoints }) {
  return (
    <Paper p="md">
      {points ? (
        <Figures
          figures={[
            { label: t("Points"), value: outOf(points.earned, points.possible) },
            points.waiting > 0
              ? { label: t("Points still to be marked"), value: decimal(points.waiting) }
              : { label: t("Score"), value: percent(shareOf(points)) },
          ]}
        />
      ) : (
        <Text>{t("The form is scored when it is handed in.")}</Text>
      )}
    </Paper>
  );
}

const countings = { latest: t("The latest"), best: t("The best"), first: t("The first") };

function handedIn({ attempts, shown_attempt_id, profile }: InsightStudentResult) {
  return attempts.find(({ id }) => id === shown_attempt_id)?.finished_at ? profile.points : undefined;
}

/** A class's scores on a fixed form. */
export function ClassPoints({ result: { students, assignment, counts = "latest" } }: { result: InsightClassResult }) {
  const listing = useListing(50);
  const shares = students
    .flatMap((student) => handedIn(student) ?? [])
    .filter(({ waiting }) => waiting === 0)
    .map(shareOf);
  const retaken = students.some(({ attempts }) => attempts.length > 1);
  const save = () =>
    downloadCsv(`${assignment.test_name} ${assignment.class_name}`, [
      [t("Student"), t("Points"), t("Out of"), t("Points still to be marked"), t("Attempts")],
      ...students.map((student) => {
        const points = handedIn(student);
        return [
          student.name,
          points && Number(points.earned.toFixed(2)),
          points?.possible,
          points?.waiting,
          student.attempts.length,
        ];
      }),
    ]);
  return (
    <>
      {shares.length > 0 && (
        <Paper p="md">
          <Figures
            figures={[
              { label: t("Fully marked"), value: outOf(shares.length, students.length) },
              { label: t("Mean"), value: percent(shares.reduce((sum, share) => sum + share) / shares.length) },
              { label: t("Lowest"), value: percent(Math.min(...shares)) },
              { label: t("Highest"), value: percent(Math.max(...shares)) },
              retaken && { label: t("The attempt that counts"), value: countings[counts] },
            ]}
          />
        </Paper>
      )}
      <List
        label={t("Scores")}
        listing={listing}
        result={{ data: pageOf(students, listing, ({ name }) => name) }}
        rowKey={({ id }) => id}
        empty={<Empty icon={IconUsers} title={t("Nobody in the class has this test")} />}
        filters={
          <Button variant="default" ms="auto" onClick={save}>
            {t("Export the scores")}
          </Button>
        }
        columns={[
          {
            title: t("Student"),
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
            title: t("Points"),
            cell: (student) => {
              const points = handedIn(student);
              if (points) return outOf(points.earned, points.possible);
              return student.shown_attempt_id ? t("Not handed in") : t("Not started");
            },
          },
          { title: t("Score"), cell: (student) => <Share points={handedIn(student)} /> },
          ...(retaken ? [{ title: t("Attempts"), cell: ({ attempts }: InsightStudentResult) => attempts.length }] : []),
        ]}
      />
    </>
  );
}

function Share({ points }: { points?: DeliveryPoints }) {
  if (!points) return null;
  if (points.waiting > 0) return t("Points still to be marked: {{points}}", { points: decimal(points.waiting) });
  return (
    <Group gap="xs" wrap="nowrap">
      <Progress.Root w={120} flex="none" aria-hidden>
        <Progress.Section withAria={false} value={100 * shareOf(points)} />
      </Progress.Root>
      {percent(shareOf(points))}
    </Group>
  );
}
