import { useBlocker } from "@tanstack/react-router";
import { useRef, useState } from "react";
import { body, client, messageOf } from "@/api/client";
import { byId, queryClient } from "@/api/queries";
import type { GradebookGrid, GradebookInput } from "@/api/schema";
import { t } from "@/i18n";
import { notifyError } from "@/ui/notify";
import { withReason } from "./askReason";
import { gridKey } from "./useTerm";

/** What was typed into a cell, until the server has it. */
export interface Unsaved {
  text: string;
  error?: string;
}

export const cellKey = (studentId: number, columnId: number) => `${studentId}:${columnId}`;

export interface Entry {
  unsaved: Map<string, Unsaved>;
  enter(cells: GradebookInput[]): void;
  discard(key: string): void;
}

function merge(grid: GradebookGrid, changed: GradebookGrid): GradebookGrid {
  const rows = new Map(changed.rows.map((row) => [row.student_id, row]));
  return { ...grid, term: changed.term, rows: grid.rows.map((row) => rows.get(row.student_id) ?? row) };
}

/** Saves typed marks in order, without making the teacher wait. A mark that is refused stays in its cell. */
export function useEntry(termId: number): Entry {
  const [unsaved, setUnsaved] = useState(new Map<string, Unsaved>());
  const queue = useRef(Promise.resolve());
  useBlocker({
    disabled: unsaved.size === 0,
    shouldBlockFn: () =>
      [...unsaved.values()].some(({ error }) => error) && !window.confirm(t("Some marks are not saved. Leave anyway?")),
  });
  const update = (change: (next: Map<string, Unsaved>) => void) =>
    setUnsaved((last) => {
      const next = new Map(last);
      change(next);
      return next;
    });

  async function save(cells: GradebookInput[]): Promise<void> {
    const queryKey = gridKey(termId);
    const changed = await withReason((reason) =>
      body(client.POST("/api/v1/terms/{id}/marks", { ...byId(termId), body: { cells, reason } })),
    );
    const shown = queryClient.getQueryData<GradebookGrid>(queryKey);
    if (!changed || !shown) return;
    await queryClient.cancelQueries({ queryKey });
    // Someone else's change, or a held column that may now differ, needs the whole term.
    if (
      changed.term.revision !== shown.term.revision + 1 ||
      (shown.term.closed && shown.columns.some((c) => c.source))
    ) {
      await queryClient.refetchQueries({ queryKey });
    } else {
      const columns = changed.rows.length === shown.rows.length ? changed.columns : shown.columns;
      queryClient.setQueryData<GradebookGrid>(queryKey, { ...merge(shown, changed), columns });
    }
  }

  function enter(cells: GradebookInput[]): void {
    const typed = cells.map((cell): [string, Unsaved] => [
      cellKey(cell.student_id, cell.column_id),
      { text: cell.text },
    ]);
    const settle = (error?: string) =>
      update((next) => {
        for (const [key, value] of typed) {
          if (next.get(key) !== value) continue;
          // A refused paste is still on the clipboard.
          if (error && typed.length === 1) next.set(key, { ...value, error });
          else next.delete(key);
        }
      });
    update((next) => {
      for (const [key, value] of typed) next.set(key, value);
    });
    queue.current = queue.current
      .then(() => save(cells))
      .then(
        () => settle(),
        (error: unknown) => {
          settle(messageOf(error));
          notifyError(error);
        },
      );
  }
  return { unsaved, enter, discard: (key) => update((next) => next.delete(key)) };
}
