// biome-ignore-all lint/a11y/useSemanticElements: Only the cells in view are drawn, which a table cannot lay out.
// biome-ignore-all lint/a11y/useFocusableInteractive: The focus is on the active cell's input.
import { Button, Group, Stack, Text } from "@mantine/core";
import { useMergedRef } from "@mantine/hooks";
import { IconHistory } from "@tabler/icons-react";
import { type CSSProperties, type MouseEvent, memo, useRef, useState } from "react";
import type { GradebookGrid, GradebookInput, GradebookRow } from "@/api/schema";
import { plural, t } from "@/i18n";
import { confirm } from "@/ui/dialogs";
import { notify } from "@/ui/notify";
import { showHistory } from "./CellHistory";
import { CellInput } from "./CellInput";
import { ColumnHeading, TotalHeading } from "./ColumnHeading";
import classes from "./Gradebook.module.css";
import { markText, pointsOf, states, TOTAL, totalText } from "./marks";
import { cellKey, useEntry } from "./useEntry";
import { type Position, size, useWindow } from "./useWindow";

const SteadyHeading = memo(ColumnHeading);

const clamp = (value: number, last: number) => Math.max(Math.min(value, last), 0);

/** The marks of some rows, for reading and typing as in a spreadsheet. */
export function MarkGrid({ grid, rows }: { grid: GradebookGrid; rows: GradebookRow[] }) {
  const { columns, term } = grid;
  const [wanted, setWanted] = useState<Position>({ row: 0, column: 0 });
  const active = { row: clamp(wanted.row, rows.length - 1), column: clamp(wanted.column, columns.length) };
  const engaged = useRef(false);
  const view = useWindow(rows.length, columns.length, active);
  const ref = useMergedRef(view.measure, view.element);
  const entry = useEntry(term.id);

  function goTo(position: Position) {
    const next = { row: clamp(position.row, rows.length - 1), column: clamp(position.column, columns.length) };
    engaged.current = true;
    setWanted(next);
    view.reveal(next);
  }

  function pick(event: MouseEvent, position: Position) {
    if (position.row === active.row && position.column === active.column) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    goTo(position);
  }

  function paste(block: string[][]) {
    const width = Math.max(...block.map((line) => line.length));
    if (active.row + block.length > rows.length || active.column + width > columns.length) {
      return notify(t("The pasted cells do not fit from here. To paste names and headings too, use Import."));
    }
    const cells: GradebookInput[] = [];
    let replaced = 0;
    block.forEach((line, down) => {
      const row = rows[active.row + down];
      line.forEach((text, across) => {
        const column = columns[active.column + across];
        if (!row || !column || text === "") return;
        cells.push({ student_id: row.student_id, column_id: column.id, text });
        if (row.marks[active.column + across]) replaced++;
      });
    });
    if (cells.length === 0) return;
    if (replaced === 0) return entry.enter(cells);
    const names = { first: rows[active.row]?.name ?? "", last: rows[active.row + block.length - 1]?.name ?? "" };
    confirm({
      title: plural(replaced, "Replace {{count}} mark?", "Replace {{count}} marks?"),
      text: t("The cells are pasted in this order, from {{first}} to {{last}}.", names),
      submit: t("Paste"),
      onConfirm: () => entry.enter(cells),
    });
  }

  function cell(row: GradebookRow, position: Position) {
    const column = columns[position.column];
    const id = column?.id ?? TOTAL;
    const key = cellKey(row.student_id, id);
    const unsaved = entry.unsaved.get(key);
    const mark = row.marks[position.column] ?? "";
    const provisional = !column && row.total.provisional && row.total.percent !== undefined;
    const shown = unsaved?.text ?? (column ? markText(mark) : totalText(row.total) + (provisional ? " *" : ""));
    const overridden = column ? row.overrides?.includes(id) : row.total.overridden;
    const unsure = provisional || (column && pointsOf(mark) > column.max_points);
    const isActive = position.row === active.row && position.column === active.column;
    const label = [
      row.name,
      column?.name ?? t("Total"),
      provisional && t("provisional"),
      overridden && t("overridden"),
    ];
    return (
      <div
        key={id}
        role="gridcell"
        aria-colindex={position.column + 2}
        className={column ? classes.cell : `${classes.cell} ${classes.total}`}
        style={column && { left: view.nameWidth + position.column * size.column }}
        data-kind={unsaved?.error ? "refused" : unsure ? "unsure" : !unsaved && mark in states ? "state" : undefined}
        data-override={overridden || undefined}
        title={unsaved?.error}
        onMouseDown={(event) => pick(event, position)}
      >
        {isActive ? (
          <CellInput
            label={label.filter(Boolean).join(", ")}
            shown={shown}
            invalid={unsaved?.error !== undefined}
            readOnly={!grid.editable}
            engaged={engaged}
            page={view.page}
            onMove={(down, across) => goTo({ row: active.row + down, column: active.column + across })}
            onEnter={(text) => entry.enter([{ student_id: row.student_id, column_id: id, text }])}
            onDiscard={() => entry.discard(key)}
            onPaste={paste}
          />
        ) : (
          shown
        )}
      </div>
    );
  }

  const activeRow = rows[active.row];
  const refused = [...entry.unsaved.values()].filter(({ error }) => error).length;
  const canvas = {
    width: view.nameWidth + columns.length * size.column + size.total,
    height: size.head + rows.length * size.row,
    "--name-width": `${view.nameWidth}px`,
    "--total-pin": view.narrow ? "auto" : 0,
  };
  return (
    <Stack gap={6}>
      <div
        ref={ref}
        className={classes.scroller}
        onScroll={view.onScroll}
        onFocusCapture={() => {
          // Searching may put another cell here, which must not take the focus away.
          engaged.current = false;
        }}
      >
        <div
          role="grid"
          aria-label={t("Marks")}
          aria-rowcount={rows.length + 1}
          aria-colcount={columns.length + 2}
          className={classes.canvas}
          style={canvas as CSSProperties}
        >
          <div role="row" aria-rowindex={1} className={classes.head}>
            <div role="columnheader" aria-colindex={1} className={`${classes.cell} ${classes.name}`}>
              {t("Student")}
            </div>
            {view.columns.map((i) => (
              <div
                key={columns[i]?.id}
                role="columnheader"
                aria-colindex={i + 2}
                className={classes.cell}
                style={{ left: view.nameWidth + i * size.column }}
              >
                <SteadyHeading grid={grid} index={i} />
              </div>
            ))}
            <div role="columnheader" aria-colindex={columns.length + 2} className={`${classes.cell} ${classes.total}`}>
              <TotalHeading grid={grid} />
            </div>
          </div>
          {view.rows.map((i) => {
            const row = rows[i];
            return (
              row && (
                <div
                  key={row.student_id}
                  role="row"
                  aria-rowindex={i + 2}
                  className={classes.row}
                  style={{ top: size.head + i * size.row }}
                  data-active={i === active.row || undefined}
                >
                  <div
                    role="rowheader"
                    aria-colindex={1}
                    className={`${classes.cell} ${classes.name}`}
                    title={row.name}
                  >
                    <bdi>{row.name}</bdi> <small>{row.former ? t("left") : row.external_id}</small>
                  </div>
                  {view.columns.map((column) => cell(row, { row: i, column }))}
                  {cell(row, { row: i, column: columns.length })}
                </div>
              )
            );
          })}
        </div>
      </div>
      <Group justify="space-between" gap="xs" wrap="nowrap" align="flex-start">
        <Text size="xs" c="dimmed">
          {grid.editable &&
            `${t("Type 7.5, 17/20, 85%, a grade, EX for excused or ABS for absent, or paste from Excel.")} `}
          {t("* Provisional: some work has no mark.")} <span className={classes.corner} /> {t("Overridden.")}
        </Text>
        <Group gap="xs" wrap="nowrap" flex="none">
          <Text size="xs" role="status" c={refused ? "var(--bad-ink)" : "dimmed"}>
            {refused > 0
              ? plural(refused, "{{count}} mark is not saved", "{{count}} marks are not saved")
              : entry.unsaved.size > 0 && t("Saving…")}
          </Text>
          {activeRow && (
            <Button
              size="compact-sm"
              variant="subtle"
              leftSection={<IconHistory size={15} />}
              onClick={() => showHistory(grid, activeRow, columns[active.column], entry.enter)}
            >
              {t("Cell history")}
            </Button>
          )}
        </Group>
      </Group>
    </Stack>
  );
}
