import { Box, Group, Paper, SimpleGrid, Stack, Table, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import type { GradebookPreviousTotal, GradebookReport, GradebookTopic } from "@/api/schema";
import { decimal, percent, t } from "@/i18n";
import classes from "./Gradebook.module.css";
import { markText, pointsOf, totalText } from "./marks";
import { termName } from "./termName";

function changeText({ change, term_name, total }: GradebookPreviousTotal): string {
  const params = { points: decimal(Math.abs(change)), term: termName(term_name), total: totalText(total) };
  if (change === 0) return t("The same as in {{term}}", params);
  return change > 0
    ? t("Up {{points}} points on {{term}} ({{total}})", params)
    : t("Down {{points}} points on {{term}} ({{total}})", params);
}

function Topics({ title, topics }: { title: string; topics: GradebookTopic[] }) {
  if (topics.length === 0) return null;
  return (
    <Box>
      <Title order={3}>{title}</Title>
      {topics.slice(0, 5).map(({ name, mastery }) => (
        <Text key={name} size="sm">
          <bdi>{name}</bdi>
          {` · ${percent(mastery)}`}
        </Text>
      ))}
    </Box>
  );
}

interface Props {
  report: GradebookReport;
  heading: string;
  /** Takes the place of the comment on screen. */
  editor?: ReactNode;
}

/** What a student and their parents see of one term. Printed, it is one page. */
export function ReportSheet({ report, heading, editor }: Props) {
  const { marks, total, previous, topics, comment } = report;
  // A long list goes side by side, to stay on the page.
  const parts = Math.min(Math.ceil(marks.length / 18), 3);
  const length = Math.ceil(marks.length / parts);
  const lists = Array.from({ length: parts }, (_, i) => marks.slice(i * length, (i + 1) * length));
  return (
    <Paper component="article" p="lg" className={classes.report} aria-label={heading}>
      <Stack gap="md">
        <Group justify="space-between" align="flex-start">
          <Box>
            <Title order={2} dir="auto">
              {heading}
            </Title>
            <Text size="sm" c="dimmed">
              {heading === report.student_name
                ? `${report.class_name} · ${termName(report.term_name)}`
                : termName(report.term_name)}
            </Text>
          </Box>
          {total?.percent !== undefined && (
            <Box ta="end" ms="auto">
              <Text fz={26} fw={650} lh={1.1}>
                {totalText(total)}
              </Text>
              {total.provisional && <Text size="sm">{t("Provisional: some work has no mark yet")}</Text>}
              {previous && <Text size="sm">{changeText(previous)}</Text>}
            </Box>
          )}
        </Group>
        <SimpleGrid spacing="xl" cols={Math.max(parts, 1)} style={{ alignItems: "start" }}>
          {lists.map((list) => (
            <Table
              key={list[0]?.column_id}
              verticalSpacing={parts > 1 ? 2 : 5}
              horizontalSpacing={4}
              fz={parts > 1 ? "xs" : "sm"}
            >
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>{t("Work")}</Table.Th>
                  {parts === 1 && <Table.Th>{t("Counts as")}</Table.Th>}
                  <Table.Th ta="end">{t("Mark")}</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {list.map(({ column_id, name, category, counts, mark, max_points }) => (
                  <Table.Tr key={column_id}>
                    <Table.Td>
                      <bdi>{name}</bdi>
                    </Table.Td>
                    {parts === 1 && (
                      <Table.Td c="dimmed">{counts ? category || t("Points") : t("Not counted")}</Table.Td>
                    )}
                    <Table.Td ta="end" style={{ whiteSpace: "nowrap" }}>
                      {Number.isNaN(pointsOf(mark))
                        ? markText(mark) || t("No mark")
                        : `${markText(mark)} / ${decimal(max_points)}`}
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          ))}
        </SimpleGrid>
        {topics.length > 0 && (
          <SimpleGrid cols={2}>
            <Topics title={t("Strong topics")} topics={topics.filter(({ band }) => band === "secure")} />
            <Topics title={t("Topics to work on")} topics={topics.filter(({ band }) => band !== "secure").reverse()} />
          </SimpleGrid>
        )}
        {comment && (
          <Box className={editor ? classes.printed : undefined}>
            <Title order={3}>{t("Teacher’s comment")}</Title>
            <Text size="sm" dir="auto" style={{ whiteSpace: "pre-wrap" }}>
              {comment}
            </Text>
          </Box>
        )}
        {editor && <div className="no-print">{editor}</div>}
      </Stack>
    </Paper>
  );
}
