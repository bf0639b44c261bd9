import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";

export interface Listing {
  search: string;
  setSearch(search: string): void;
  setPage(page: number): void;
  /** The parameters of a list route. */
  query: { q: string; page: number; per_page: number };
}

export interface Rows<Row> {
  rows: Row[];
  total: number;
  /** Counting stopped at the total. */
  at_least?: boolean;
}

/** The search and the page of a list. */
export function useListing(perPage = 50): Listing {
  const [search, setSearch] = useState("");
  const [page, setPage] = useState(1);
  const [q] = useDebouncedValue(search, 120);
  return {
    search,
    setSearch: (typed) => {
      setSearch(typed);
      setPage(1);
    },
    setPage,
    query: { q, page, per_page: perPage },
  };
}

/** Query options that keep the old rows on screen while new ones load. */
export const steadyRows = { placeholderData: keepPreviousData };

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

/** Searches and pages rows that the browser already holds. */
export function pageOf<Row>(all: Row[], { query }: Pick<Listing, "query">, textOf: (row: Row) => string): Rows<Row> {
  const words = fold(query.q).split(/\s+/);
  const found = all.filter((row) => words.every((word) => fold(textOf(row)).includes(word)));
  return { rows: found.slice((query.page - 1) * query.per_page, query.page * query.per_page), total: found.length };
}
