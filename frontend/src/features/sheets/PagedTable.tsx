import { Pagination, Table } from "@mantine/core";
import { type ReactNode, useState } from "react";

const perPage = 12;

/** A table of rows that are all at hand, a page at a time. */
export function PagedTable<Row>({ head, rows, cells }: { head: string[]; rows: Row[]; cells(row: Row): ReactNode[] }) {
  const [wanted, setPage] = useState(1);
  const pages = Math.ceil(rows.length / perPage);
  const page = Math.min(wanted, pages);
  if (rows.length === 0) return null;
  return (
    <>
      <Table.ScrollContainer minWidth={420} type="native" tabIndex={0}>
        <Table
          verticalSpacing={5}
          horizontalSpacing="xs"
          data={{ head, body: rows.slice((page - 1) * perPage, page * perPage).map(cells) }}
        />
      </Table.ScrollContainer>
      {pages > 1 && <Pagination size="sm" withControls={false} total={pages} value={page} onChange={setPage} />}
    </>
  );
}
