import { Group, Pagination, Paper, Switch, Table, Text, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { type Key, type ReactNode, useEffect } from "react";
import { messageOf } from "@/api/client";
import { t } from "@/i18n";
import type { Listing, Rows } from "./listing";
import { Empty, Waiting } from "./Status";

export interface Column<Row> {
  title: string;
  /** Replaces the title, as with a checkbox. An empty string leaves the title to screen readers. */
  header?: ReactNode;
  cell(row: Row): ReactNode;
  width?: number;
}

interface ListProps<Row> {
  /** What the rows are, for screen readers. */
  label: string;
  listing: Listing;
  /** A query's result, or { data: pageOf(…) }. */
  result: { data?: Rows<Row>; error?: unknown };
  columns: Column<Row>[];
  rowKey(row: Row): Key;
  /** Shown when there are no rows and no search. */
  empty: ReactNode;
  filters?: ReactNode;
}

/** A table with search, paging and an empty state. */
export function List<Row>({ label, listing, result, columns, rowKey, empty, filters }: ListProps<Row>) {
  const { data, error } = result;
  return (
    <Paper>
      <Group p="sm" gap="sm">
        <SearchBox label={label} listing={listing} />
        {filters}
      </Group>
      {error ? (
        <Text p="md" role="alert" c="var(--bad-ink)">
          {messageOf(error)}
        </Text>
      ) : (
        !data && <Waiting />
      )}
      {data?.total === 0 && (listing.query.q ? <Empty icon={IconSearch} title={t("Nothing matches")} /> : empty)}
      {data && data.total > 0 && (
        <Table.ScrollContainer minWidth={columns.length * 110} type="native">
          <Table highlightOnHover aria-label={label} style={{ borderTop: "1px solid var(--line)" }}>
            <Table.Thead>
              <Table.Tr>
                {columns.map(({ title, header, width }) => (
                  <Table.Th key={title} w={width} pos="relative">
                    {header === "" ? <span className="visually-hidden">{title}</span> : (header ?? title)}
                  </Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {data.rows.map((row) => (
                <Table.Tr key={rowKey(row)}>
                  {columns.map((column) => (
                    <Table.Td key={column.title}>{column.cell(row)}</Table.Td>
                  ))}
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
      )}
      {data && <Pager listing={listing} total={data.total} atLeast={data.at_least} />}
    </Paper>
  );
}

export function SearchBox({ label, listing }: { label: string; listing: Listing }) {
  return (
    <TextInput
      type="search"
      aria-label={t("Search: {{label}}", { label })}
      placeholder={t("Search")}
      leftSection={<IconSearch size={16} />}
      value={listing.search}
      onChange={(event) => listing.setSearch(event.currentTarget.value)}
      maxLength={200}
      w={260}
    />
  );
}

const controls = { first: t("First page"), previous: t("Previous page"), next: t("Next page"), last: t("Last page") };

export function Pager({ listing, total, atLeast }: { listing: Listing; total: number; atLeast?: boolean }) {
  const { setPage, query } = listing;
  const pages = Math.max(1, Math.ceil(total / query.per_page));
  // A filter or a removal can leave the list shorter than the page it was on.
  useEffect(() => {
    if (query.page > pages) setPage(pages);
  }, [query.page, pages, setPage]);
  if (pages === 1) return null;
  return (
    <Group justify="space-between" p="sm">
      <Text size="sm" c="dimmed">
        {atLeast ? t("More than {{total}}", { total }) : t("{{total}} in all", { total })}
      </Text>
      <Pagination
        size="sm"
        total={pages}
        value={query.page}
        onChange={setPage}
        getControlProps={(control) => ({ "aria-label": controls[control] })}
      />
    </Group>
  );
}

export function ArchivedSwitch({ value, onChange }: { value: boolean; onChange(archived: boolean): void }) {
  return (
    <Switch
      label={t("Archived")}
      ms="auto"
      checked={value}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
