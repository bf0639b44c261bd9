import { Alert, Button, Group, Pagination, Stack, Textarea } from "@mantine/core";
import { IconPrinter, IconUsers } from "@tabler/icons-react";
import { useState } from "react";
import { api, byId } from "@/api/queries";
import type { GradebookReport } from "@/api/schema";
import { plural, t } from "@/i18n";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { useDraft } from "@/ui/useDraft";
import classes from "./Gradebook.module.css";
import { showRelease } from "./ReleaseForm";
import { ReportSheet } from "./ReportSheet";
import { useTermPage } from "./useTerm";

/** More than any one class; a year group prints in several runs. */
const perRun = 200;

export function ReportsPage() {
  const { grid, subtitle, back } = useTermPage();
  const { term, columns, editable } = grid;
  const all = api.useSuspenseQuery("get", "/api/v1/terms/{id}/reports", byId(term.id)).data;
  const [run, setRun] = useState(1);
  const reports = all.slice((run - 1) * perRun, run * perRun);
  const hidden = columns.filter(({ released }) => !released).length;
  const comments = new Map(grid.rows.map((row) => [row.student_id, row.comment ?? ""]));
  return (
    <Page
      title={t("Reports for parents")}
      subtitle={subtitle}
      back={back}
      actions={
        <Button leftSection={<IconPrinter size={16} />} disabled={reports.length === 0} onClick={() => print()}>
          {plural(reports.length, "Print {{count}} report", "Print {{count}} reports")}
        </Button>
      }
    >
      {(hidden > 0 || !term.totals_released) && (
        <Alert color="yellow" className="no-print" maw={820} py="xs">
          <Group justify="space-between">
            <span>
              {hidden > 0 &&
                plural(
                  hidden,
                  "{{count}} column is not released, and is left out.",
                  "{{count}} columns are not released, and are left out.",
                )}{" "}
              {!term.totals_released && t("Totals and comments are printed once they are released.")}
            </span>
            {editable && (
              <Button size="compact-sm" variant="default" onClick={() => showRelease(grid)}>
                {t("Release")}
              </Button>
            )}
          </Group>
        </Alert>
      )}
      {all.length === 0 && <Empty icon={IconUsers} title={t("No students yet")} />}
      {all.length > perRun && (
        <Pagination
          className="no-print"
          withControls={false}
          total={Math.ceil(all.length / perRun)}
          value={run}
          onChange={setRun}
        />
      )}
      <Stack className={classes.pages}>
        {reports.map((report) => (
          <StudentReport
            key={report.student_id}
            report={report}
            saved={comments.get(report.student_id) ?? ""}
            editable={editable && !term.closed}
            released={term.totals_released}
          />
        ))}
      </Stack>
    </Page>
  );
}

function StudentReport({
  report,
  saved,
  editable,
  released,
}: {
  report: GradebookReport;
  saved: string;
  editable: boolean;
  released: boolean;
}) {
  const draft = useDraft(`comment-${report.term_id}-${report.student_id}`, saved);
  const [stored, setStored] = useState(saved);
  const save = api.useMutation("put", "/api/v1/terms/{id}/students/{user_id}/comment", { meta: { quiet: true } });
  const keep = () => {
    const comment = draft.value;
    if (comment === stored) return;
    const params = { path: { id: report.term_id, user_id: report.student_id } };
    save.mutate({ params, body: { comment } }, { onSuccess: () => setStored(comment) });
  };
  const editor = editable && (
    <Textarea
      label={t("Teacher’s comment")}
      description={draft.value === stored ? undefined : t("Saved when you leave this box.")}
      inputWrapperOrder={["label", "input", "description"]}
      dir="auto"
      rows={3}
      resize="vertical"
      maxLength={2000}
      value={draft.value}
      onChange={(event) => draft.set(event.currentTarget.value)}
      onBlur={keep}
    />
  );
  return (
    <ReportSheet
      report={{ ...report, comment: released ? (editable ? draft.value : saved) : "" }}
      heading={report.student_name}
      editor={editor}
    />
  );
}
