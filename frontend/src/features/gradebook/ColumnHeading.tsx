import { Menu, UnstyledButton } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconAlertTriangle, IconEyeOff } from "@tabler/icons-react";
import { useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { api, byId } from "@/api/queries";
import type { GradebookGrid } from "@/api/schema";
import { decimal, t } from "@/i18n";
import { type MenuAction, MenuActions } from "@/ui/MoreMenu";
import { notify } from "@/ui/notify";
import { draftOf, editColumn } from "./ColumnForm";
import { showDifferences } from "./Differences";
import classes from "./Gradebook.module.css";
import { lacksCategory } from "./marks";
import { sources } from "./sources";

async function showDistribution(grid: GradebookGrid, index?: number) {
  const { Distribution } = await import("./Distribution");
  const title = grid.columns[index ?? -1]?.name ?? t("Total");
  modals.open({ title, size: "lg", children: <Distribution grid={grid} index={index} /> });
}

function Heading({
  actions,
  title,
  children,
}: {
  actions: (MenuAction | false)[];
  title: string;
  children: ReactNode;
}) {
  return (
    <Menu position="bottom" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <UnstyledButton className={classes.heading} title={title}>
          <b dir="auto">{title}</b>
          {children}
        </UnstyledButton>
      </Menu.Target>
      <MenuActions actions={actions} />
    </Menu>
  );
}

const hidden = <IconEyeOff size={13} role="img" aria-label={t("Hidden from students")} />;

export function TotalHeading({ grid }: { grid: GradebookGrid }) {
  const navigate = useNavigate();
  const toScheme = () => navigate({ to: "/terms/$termId/grading", params: { termId: grid.term.id } });
  return (
    <Heading
      title={t("Total")}
      actions={[
        { label: t("Distribution"), onClick: () => showDistribution(grid) },
        { label: t("Categories and scale"), onClick: toScheme },
      ]}
    >
      <small>{!grid.term.totals_released && hidden}</small>
    </Heading>
  );
}

export function ColumnHeading({ grid, index }: { grid: GradebookGrid; index: number }) {
  const { term, columns, editable } = grid;
  const navigate = useNavigate();
  const update = api.useMutation("put", "/api/v1/terms/{id}/columns/{column_id}");
  const order = api.useMutation("put", "/api/v1/terms/{id}/order");
  const release = api.useMutation("put", "/api/v1/terms/{id}/release");
  const column = columns[index];
  if (!column) return null;

  const open = editable && !term.closed;
  const source = sources[column.source];
  const move = (by: number) => {
    const column_ids = columns.map(({ id }) => id).filter((id) => id !== column.id);
    column_ids.splice(index + by, 0, column.id);
    order.mutate({ ...byId(term.id), body: { column_ids } });
  };
  const toggleRelease = () => {
    const column_ids = columns.filter((c) => c.released !== (c === column)).map(({ id }) => id);
    release.mutate({ ...byId(term.id), body: { column_ids, totals: term.totals_released } });
  };
  const archive = () =>
    update
      .mutateAsync({
        params: { path: { id: term.id, column_id: column.id } },
        body: { ...draftOf(column), archived: true },
      })
      .then(
        () => notify(t("Archived. The term’s menu can restore it.")),
        () => undefined,
      );
  const category = term.scheme.categories.find(({ id }) => id === column.category_id)?.name;
  return (
    <Heading
      title={column.name}
      actions={[
        source !== undefined && { label: source.open, onClick: () => navigate(source.link(column)) },
        editable && column.differences > 0 && { label: t("Review changes"), onClick: () => showDifferences(column) },
        { label: t("Distribution"), onClick: () => showDistribution(grid, index) },
        open && { label: t("Edit"), onClick: () => editColumn(term, column) },
        editable && {
          label: column.released ? t("Hide from students") : t("Release to students"),
          onClick: toggleRelease,
        },
        editable && index > 0 && { label: t("Move left"), onClick: () => move(-1) },
        editable && index < columns.length - 1 && { label: t("Move right"), onClick: () => move(1) },
        open && { label: t("Archive"), onClick: archive },
      ]}
    >
      <small>
        {source && <source.icon size={13} role="img" aria-label={source.name} />}
        {`/${decimal(column.max_points)}`}
        {!column.released && hidden}
        {(column.problem || column.differences > 0) && (
          <IconAlertTriangle size={13} role="img" aria-label={t("Needs a look")} />
        )}
      </small>
      <small>{!column.counts || lacksCategory(column, term) ? t("not counted") : category}</small>
    </Heading>
  );
}
