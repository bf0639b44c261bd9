import { useElementSize } from "@mantine/hooks";
import { useRef, useState } from "react";

/** In pixels, as in Gradebook.module.css. */
export const size = { row: 34, column: 96, head: 76, total: 120 };

/** The rows in view are drawn again only every so many rows. */
const stride = 4;

export interface Position {
  row: number;
  /** One past the last column is the total. */
  column: number;
}

/** The indices from first to last, and one more wherever it lies, so that a focused cell is never removed. */
function span(first: number, last: number, count: number, kept: number): number[] {
  const indices: number[] = [];
  for (let i = Math.max(first, 0); i <= Math.min(last, count - 1); i++) indices.push(i);
  if (kept < count && !indices.includes(kept)) indices.push(kept);
  return indices.sort((a, b) => a - b);
}

/** Says which rows and columns of a grid are in view, so that only those are drawn. */
export function useWindow(rows: number, columns: number, active: Position) {
  const { ref: measure, width, height } = useElementSize<HTMLDivElement>();
  const element = useRef<HTMLDivElement | null>(null);
  const [corner, setCorner] = useState<Position>({ row: 0, column: 0 });
  const narrow = width > 0 && width < 560;
  const nameWidth = narrow ? 120 : 210;
  return {
    measure,
    element,
    narrow,
    nameWidth,
    page: Math.max(Math.floor((height - size.head) / size.row) - 1, 1),
    rows: span(corner.row - stride, corner.row + Math.ceil((height || 600) / size.row) + 2 * stride, rows, active.row),
    columns: span(corner.column - 2, corner.column + Math.ceil((width || 1000) / size.column), columns, active.column),
    onScroll({ currentTarget }: { currentTarget: HTMLElement }) {
      const row = stride * Math.floor(currentTarget.scrollTop / size.row / stride);
      const column = Math.floor(currentTarget.scrollLeft / size.column);
      if (row !== corner.row || column !== corner.column) setCorner({ row, column });
    },
    /** Scrolls a cell out from under the frozen header, names and totals. */
    reveal({ row, column }: Position) {
      const box = element.current;
      if (!box) return;
      const within = (now: number, start: number, length: number, room: number) =>
        Math.min(start, Math.max(now, start + length - room));
      box.scrollTop = within(box.scrollTop, row * size.row, size.row, box.clientHeight - size.head);
      const room = box.clientWidth - nameWidth - (narrow ? 0 : size.total);
      if (column < columns) box.scrollLeft = within(box.scrollLeft, column * size.column, size.column, room);
      else if (narrow) box.scrollLeft = box.scrollWidth;
    },
  };
}
