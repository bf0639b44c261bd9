import type { GradebookColumn, GradebookTerm, MarkTotal } from "@/api/schema";
import { t } from "@/i18n";
import { locale } from "@/i18n/language";

/** Stands for the total where a column's id is expected. */
export const TOTAL = 0;

/** Why there is no mark, by the code that the server sends and a teacher types. */
export const states: Record<string, string> = {
  EX: t("Excused"),
  ABS: t("Absent"),
  UNM: t("Unmarked"),
  INC: t("Incomplete"),
};

const points = new Intl.NumberFormat(locale, { maximumFractionDigits: 2, useGrouping: false });

/** The points of a mark such as "8.5 B+", or NaN. */
export function pointsOf(mark: string): number {
  return Number.parseFloat(mark);
}

/** A mark as a person reads it. */
export function markText(mark: string): string {
  if (mark === "" || mark in states) return states[mark] ?? "";
  const label = mark.indexOf(" ") > 0 ? mark.slice(mark.indexOf(" ") + 1) : "";
  return label ? `${label} (${points.format(pointsOf(mark))})` : points.format(pointsOf(mark));
}

/** The server has rounded the total, so it is shown digit for digit. */
export function totalText({ percent, grade }: MarkTotal): string {
  return percent === undefined ? "" : `${points.format(percent)}% ${grade ?? ""}`.trim();
}

/** A column that counts, but has no share because the term weighs categories and it is in none. */
export function lacksCategory(column: GradebookColumn, term: GradebookTerm): boolean {
  return column.counts && term.scheme.categories.length > 0 && !column.category_id;
}

/** Splits cells that a spreadsheet copied. */
export function parsePasted(text: string): string[][] {
  return text
    .replace(/(\r\n|\r|\n)$/, "")
    .split(/\r\n|\r|\n/)
    .map((line) => line.split("\t").map((cell) => cell.trim()));
}

/** Counts percentages in ten steps. Those outside 0 to 100 go to the ends. */
export function tenths(percentages: number[]): number[] {
  const counts = Array<number>(10).fill(0);
  for (const value of percentages) {
    const step = Math.min(Math.max(Math.floor(value / 10 + 1e-9), 0), 9);
    counts[step] = (counts[step] ?? 0) + 1;
  }
  return counts;
}
