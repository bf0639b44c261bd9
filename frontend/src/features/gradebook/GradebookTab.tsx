import { Alert, Anchor, Badge, Button, Group, NativeSelect, Paper, Stack, TextInput } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconEye, IconFileSpreadsheet, IconPlus, IconSearch, IconTable } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { useMemo, useState } from "react";
import { body, client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { GradebookGrid } from "@/api/schema";
import { useCan } from "@/app/session";
import { useClass } from "@/features/classes/useClass";
import { plural, say, t } from "@/i18n";
import { askName, confirm } from "@/ui/dialogs";
import { ButtonLink, TextLink } from "@/ui/links";
import { MoreMenu } from "@/ui/MoreMenu";
import { Empty } from "@/ui/Status";
import { withReason } from "./askReason";
import { ArchivedColumns, editColumn } from "./ColumnForm";
import { showDifferences } from "./Differences";
import { MarkGrid } from "./MarkGrid";
import { lacksCategory } from "./marks";
import { showRelease } from "./ReleaseForm";
import { termName } from "./termName";
import { useGrid } from "./useTerm";

const fold = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function GradebookTab() {
  const classId = useClass().id;
  const navigate = useNavigate();
  const terms = api.useSuspenseQuery("get", "/api/v1/classes/{id}/terms", byId(classId)).data;
  const wanted = useSearch({ strict: false }).term;
  const grid = useGrid((terms.find(({ id }) => id === wanted) ?? terms.at(-1))?.id ?? 0);
  const { term, editable } = grid;
  const [search, setSearch] = useState("");
  const rows = useMemo(() => {
    const words = fold(search).split(/\s+/).filter(Boolean);
    return grid.rows.filter((row) => words.every((word) => fold(`${row.name} ${row.external_id}`).includes(word)));
  }, [grid.rows, search]);
  const showTerm = (id: number) =>
    navigate({ to: "/classes/$classId/gradebook", params: { classId }, search: { term: id } });
  const open = editable && !term.closed;
  const adding = (
    <>
      {editable && (
        <ButtonLink
          to="/terms/$termId/import"
          params={{ termId: term.id }}
          leftSection={<IconFileSpreadsheet size={16} />}
        >
          {t("Import")}
        </ButtonLink>
      )}
      {open && (
        <Button variant="default" leftSection={<IconPlus size={16} />} onClick={() => editColumn(term)}>
          {t("Add a column")}
        </Button>
      )}
    </>
  );
  const empty = grid.rows.length === 0 || grid.columns.length === 0;
  return (
    <Stack gap="sm">
      <Group justify="space-between" gap="xs">
        <Group gap="xs">
          <NativeSelect
            aria-label={t("Term")}
            value={term.id}
            onChange={(event) => showTerm(Number(event.currentTarget.value))}
            data={terms.map(({ id, name }) => ({ value: String(id), label: termName(name) }))}
          />
          {term.closed && <Badge color="yellow">{t("Closed")}</Badge>}
          {!empty && (
            <TextInput
              type="search"
              w={190}
              aria-label={t("Find a student")}
              placeholder={t("Find a student")}
              leftSection={<IconSearch size={16} />}
              value={search}
              onChange={(event) => setSearch(event.currentTarget.value)}
            />
          )}
        </Group>
        <Group gap="xs">
          {!empty && adding}
          {editable && !empty && (
            <Button variant="default" leftSection={<IconEye size={16} />} onClick={() => showRelease(grid)}>
              {t("Release")}
            </Button>
          )}
          {!empty && (
            <ButtonLink to="/terms/$termId/reports" params={{ termId: term.id }} variant="default">
              {t("Reports")}
            </ButtonLink>
          )}
          <TermMenu grid={grid} showTerm={showTerm} />
        </Group>
      </Group>
      <Notices grid={grid} />
      {empty ? (
        <Paper>
          <Empty
            icon={IconTable}
            title={grid.rows.length === 0 ? t("No students yet") : t("No marks in this term yet")}
            text={t(
              "Import the workbook that you already keep, just as it is. It can bring its students with it. Tests that you assign appear here by themselves.",
            )}
          >
            {adding}
          </Empty>
        </Paper>
      ) : (
        <MarkGrid key={term.id} grid={grid} rows={rows} />
      )}
    </Stack>
  );
}

function TermMenu({
  grid: { term, editable, archived },
  showTerm,
}: {
  grid: GradebookGrid;
  showTerm(id: number): void;
}) {
  const navigate = useNavigate();
  const can = useCan();
  const close = api.useMutation("post", "/api/v1/terms/{id}/closing");
  const reopen = useMutation({
    mutationFn: () =>
      withReason((reason) => client.POST("/api/v1/terms/{id}/reopening", { ...byId(term.id), body: { reason } })),
  });
  const open = editable && !term.closed;
  const download = (format: string) => location.assign(`/api/v1/terms/${term.id}/export?format=${format}`);
  const startTerm = () =>
    askName({
      title: t("Start a new term"),
      submit: t("Start"),
      save: async (name) =>
        showTerm(
          (await body(client.POST("/api/v1/classes/{id}/terms", { ...byId(term.class_id), body: { name } }))).id,
        ),
    });
  const askToClose = () =>
    confirm({
      title: t("Close {{term}}?", { term: termName(term.name) }),
      text: t("Its marks, weights and totals are frozen as they stand. A correction will then need a reason."),
      submit: t("Close the term"),
      onConfirm: () => close.mutate(byId(term.id)),
    });
  const showArchived = () =>
    modals.open({ title: t("Archived columns"), children: <ArchivedColumns termId={term.id} /> });
  return (
    <MoreMenu
      of={termName(term.name)}
      actions={[
        {
          label: t("Categories and scale"),
          onClick: () => navigate({ to: "/terms/$termId/grading", params: { termId: term.id } }),
        },
        open &&
          can("rubrics.write") && {
            label: t("Fill a column from a rubric"),
            onClick: () => navigate({ to: "/rubric-columns/new", search: { class: term.class_id, term: term.id } }),
          },
        { label: t("Export to Excel"), onClick: () => download("xlsx") },
        { label: t("Export to CSV"), onClick: () => download("csv") },
        open && archived.length > 0 && { label: t("Archived columns"), onClick: showArchived },
        editable && { label: t("Start a new term"), onClick: startTerm },
        open && { label: t("Close the term"), onClick: askToClose },
        editable && term.closed && { label: t("Reopen the term"), onClick: () => reopen.mutate() },
      ]}
    />
  );
}

function Notices({ grid: { term, columns, editable } }: { grid: GradebookGrid }) {
  const homeless = columns.filter((column) => lacksCategory(column, term));
  const troubled = columns.filter(({ problem, differences }) => problem || differences > 0);
  if (!editable || homeless.length + troubled.length === 0) return null;
  return (
    <Alert color="yellow" py="xs">
      {homeless.length > 0 && (
        <div>
          {plural(
            homeless.length,
            "“{{name}}” is in no category, so it is not in the total.",
            "{{count}} columns are in no category, so they are not in the total.",
            {
              name: homeless[0]?.name ?? "",
            },
          )}{" "}
          <TextLink to="/terms/$termId/grading" params={{ termId: term.id }} underline="always" c="inherit">
            {t("Choose categories")}
          </TextLink>
        </div>
      )}
      {troubled.map((column) => (
        <div key={column.id}>
          {`${column.name}: `}
          {column.problem ? (
            say(column.problem)
          ) : (
            <Anchor
              component="button"
              fz="inherit"
              underline="always"
              c="inherit"
              onClick={() => showDifferences(column)}
            >
              {plural(
                column.differences,
                "Review {{count}} mark that would change",
                "Review {{count}} marks that would change",
              )}
            </Anchor>
          )}
        </div>
      ))}
    </Alert>
  );
}
