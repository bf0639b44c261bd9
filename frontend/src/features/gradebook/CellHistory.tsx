import { Button, Stack, Table, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { api } from "@/api/queries";
import type { GradebookColumn, GradebookEvent, GradebookGrid, GradebookRow } from "@/api/schema";
import { dateTime, t } from "@/i18n";
import { Failure, Waiting } from "@/ui/Status";
import { markText, TOTAL } from "./marks";
import type { Entry } from "./useEntry";

const causes: Record<GradebookEvent["cause"], string> = {
  typed: t("Typed"),
  import: t("Imported"),
  undo: t("Import undone"),
  release: t("Held on release"),
  closing: t("Held when the term closed"),
  accepted: t("Change accepted"),
};

/** Opens the history of a cell. Without a column, it is the total's. */
export function showHistory(
  grid: GradebookGrid,
  row: GradebookRow,
  column: GradebookColumn | undefined,
  enter: Entry["enter"],
) {
  const path = { id: grid.term.id, column_id: column?.id ?? TOTAL, user_id: row.student_id };
  const overridden = column ? column.source !== "" && row.overrides?.includes(column.id) : row.total.overridden;
  const restore = () => {
    modals.closeAll();
    enter([{ student_id: row.student_id, column_id: path.column_id, text: "" }]);
  };
  modals.open({
    title: `${row.name} · ${column?.name ?? t("Total")}`,
    size: "lg",
    children: (
      <Stack>
        <Events path={path} />
        {overridden && grid.editable && (
          <Button variant="default" w="fit-content" onClick={restore}>
            {t("Remove the override")}
          </Button>
        )}
      </Stack>
    ),
  });
}

function Events({ path }: { path: { id: number; column_id: number; user_id: number } }) {
  const route = "/api/v1/terms/{id}/columns/{column_id}/students/{user_id}/history";
  const { data, error } = api.useQuery("get", route, { params: { path } }, { gcTime: 0 });
  if (!data) return error ? <Failure error={error} /> : <Waiting />;
  if (data.length === 0) return <Text size="sm">{t("Nobody has typed or imported a mark here.")}</Text>;
  const shown = (mark: string) => markText(mark) || "–";
  const how = ({ cause, override, restored }: GradebookEvent) =>
    cause !== "typed" ? causes[cause] : override ? t("Overridden") : restored ? t("Override removed") : causes.typed;
  return (
    <Table
      horizontalSpacing="xs"
      data={{
        head: [t("When"), t("Who"), t("Change"), t("How")],
        body: data.map((event) => [
          dateTime(event.created_at),
          event.actor_name,
          `${shown(event.before)} → ${shown(event.after)}`,
          event.reason ? `${how(event)}: ${event.reason}` : how(event),
        ]),
      }}
    />
  );
}
