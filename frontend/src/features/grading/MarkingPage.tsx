import { Alert, Button, Group, NavLink, Paper, Stack, Text } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { useEffect, useRef, useState } from "react";
import { api, byId, queryClient } from "@/api/queries";
import type { GradingReport } from "@/api/schema";
import { Limiting } from "@/features/rubrics/Explanation";
import { MarkingCard, type Picks } from "@/features/rubrics/MarkingCard";
import { plural, t } from "@/i18n";
import { Pager, SearchBox } from "@/ui/List";
import { ButtonLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { Page, Section } from "@/ui/Page";
import classes from "./Grading.module.css";
import { backTo, markInWords, obstacle, pickedCriteria, useReport } from "./report";

/** Picks that show at once, and are saved in the order in which they were made. */
function useSaving(columnId: number) {
  const [unsaved, setUnsaved] = useState<Record<number, { picks: Picks; failed?: boolean } | undefined>>({});
  const { queryKey } = api.queryOptions("get", "/api/v1/rubric-columns/{id}", byId(columnId));
  const put = api.useMutation("put", "/api/v1/rubric-columns/{id}/picks/{user_id}", {
    meta: { quiet: true },
    scope: { id: "marking" },
  });
  async function save(studentId: number, picks: Picks) {
    setUnsaved((all) => ({ ...all, [studentId]: { picks } }));
    const settle = (entry?: { picks: Picks; failed: boolean }) =>
      setUnsaved((all) => (all[studentId]?.picks === picks ? { ...all, [studentId]: entry } : all));
    try {
      const saved = await put.mutateAsync({ params: { path: { id: columnId, user_id: studentId } }, body: picks });
      await queryClient.cancelQueries({ queryKey });
      queryClient.setQueryData<GradingReport>(
        queryKey,
        (report) =>
          report && { ...report, results: report.results.map((r) => (r.student_id === studentId ? saved : r)) },
      );
      // The cache tells its readers on the next turn; until then these picks must stay on screen.
      setTimeout(settle);
    } catch {
      settle({ picks, failed: true });
    }
  }
  const failed = Object.entries(unsaved).flatMap(([id, entry]) =>
    entry?.failed ? [() => save(Number(id), entry.picks)] : [],
  );
  return { unsaved, save, failed };
}

/** Goes through a class, picking a word for each criterion. */
export function MarkingPage() {
  const report = useReport();
  const { column, results, definition } = report;
  const { student } = useSearch({ strict: false });
  const navigate = useNavigate();
  // State leads and the address follows, so that fast typing never lands on the student before.
  const [studentId, setStudentId] = useState(
    student ?? results.find(({ status }) => status === "unmarked")?.student_id,
  );
  const place = Math.max(
    results.findIndex(({ student_id }) => student_id === studentId),
    0,
  );
  const current = results[place];
  const { unsaved, save, failed } = useSaving(column.id);
  const listing = useListing(100);
  const shown = pageOf(results, listing, ({ name }) => name);
  const activeRow = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const row = activeRow.current;
    if (studentId && row) row.offsetParent?.scrollTo({ top: row.offsetTop - 200 });
  }, [studentId]);
  function open(id: number | undefined) {
    if (!id) return;
    setStudentId(id);
    void navigate({
      to: "/rubric-columns/$columnId/mark",
      params: { columnId: column.id },
      search: { student: id },
      replace: true,
      resetScroll: false,
    });
  }
  const step = (by: number) => open(results[place + by]?.student_id);
  const criteria = pickedCriteria(report);
  const done = results.filter(({ picks, override }) => override || criteria.every(({ id }) => id in picks)).length;
  const back = backTo(report);
  return (
    <Page
      title={t("Marking")}
      back={back}
      subtitle={t("{{class}} · {{done}} of {{all}} marked · Every pick is saved at once", {
        class: report.class_name,
        done,
        all: results.length,
      })}
      actions={
        <ButtonLink {...back.link} variant={done === results.length ? "filled" : "default"}>
          {t("See the grades")}
        </ButtonLink>
      }
    >
      {failed.length > 0 && (
        <Alert
          color="red"
          title={plural(
            failed.length,
            "The picks for {{count}} student are not saved",
            "The picks for {{count}} students are not saved",
          )}
        >
          <Button size="xs" onClick={() => Promise.all(failed.map((retry) => retry()))}>
            {t("Try again")}
          </Button>
        </Alert>
      )}
      {current && criteria.length > 0 ? (
        <div className={classes.marking}>
          <Paper component="nav" className={classes.students} aria-label={t("Students")} p={4}>
            {results.length > 40 && <SearchBox label={t("Students")} listing={listing} />}
            {shown.rows.map((result) => (
              <NavLink
                key={result.student_id}
                ref={result === current ? activeRow : undefined}
                component="button"
                py={4}
                active={result === current}
                aria-current={result === current}
                label={result.name}
                rightSection={
                  <Text size="xs">{result.status === "graded" && markInWords(result.computed.split(" ")[0])}</Text>
                }
                onClick={() => open(result.student_id)}
              />
            ))}
            <Pager listing={listing} total={shown.total} />
          </Paper>
          <Section
            title={current.name}
            hint={t("{{number}} of {{all}}", { number: place + 1, all: results.length })}
            actions={
              <>
                <Button variant="default" disabled={place === 0} onClick={() => step(-1)}>
                  {t("Previous")}
                </Button>
                <Button variant="default" disabled={place === results.length - 1} onClick={() => step(1)}>
                  {t("Next")}
                </Button>
              </>
            }
          >
            <MarkingCard
              key={current.student_id}
              criteria={criteria}
              picks={unsaved[current.student_id]?.picks ?? current.picks}
              onChange={(picks) => save(current.student_id, picks)}
              onStep={step}
              disabled={!report.editable || report.term.closed}
            />
            <Group role="status" px="sm" mih={52} wrap="nowrap">
              <span className="visually-hidden">{current.name}</span>
              <Text fz={current.status === "graded" ? "xl" : "sm"} fw={650} flex="none">
                {obstacle(report, current) ?? markInWords(current.computed)}
              </Text>
              <Stack gap={0}>
                <Limiting definition={definition} explanation={current.explanation} />
                {current.mark !== current.computed && (
                  <Text size="sm" c="dimmed">
                    {current.override
                      ? t("Your override stands in the gradebook: {{mark}}.", { mark: markInWords(current.mark) })
                      : t("The released grade stays until you accept the difference: {{mark}}.", {
                          mark: markInWords(current.mark),
                        })}
                  </Text>
                )}
              </Stack>
            </Group>
          </Section>
        </div>
      ) : (
        <Text>{t("There is nothing to mark here.")}</Text>
      )}
    </Page>
  );
}
