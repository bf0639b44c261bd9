import { Button, Group, Stack, Table } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { ReactNode } from "react";
import { decimal, t } from "@/i18n";
import { type Cell, downloadCsv } from "./csv";

interface Props {
  /** Says what the chart shows, and names the exported file. */
  label: string;
  /** The chart's data, with the headings in the first row. */
  table: Cell[][];
  children: ReactNode;
}

const written = (cell: Cell) => (typeof cell === "number" ? decimal(cell, 4) : cell);

/** Gives a chart its table and its export. */
export function ChartFrame({ label, table, children }: Props) {
  const [asTable, { toggle }] = useDisclosure();
  return (
    <Stack gap={4} component="figure" m={0} aria-label={label}>
      {asTable ? (
        <Table.ScrollContainer minWidth={200} maxHeight={360} type="native" tabIndex={0}>
          <Table
            stickyHeader
            verticalSpacing={4}
            data={{ head: table[0], body: table.slice(1).map((row) => row.map(written)) }}
          />
        </Table.ScrollContainer>
      ) : (
        children
      )}
      <Group gap={4} justify="flex-end" className="no-print">
        <Button size="compact-sm" fz="xs" variant="subtle" onClick={toggle}>
          {asTable ? t("Show as a chart") : t("Show as a table")}
        </Button>
        <Button size="compact-sm" fz="xs" variant="subtle" onClick={() => downloadCsv(label, table)}>
          {t("Export")}
        </Button>
      </Group>
    </Stack>
  );
}
