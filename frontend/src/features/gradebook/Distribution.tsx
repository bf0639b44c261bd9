import { BarChart } from "@mantine/charts";
import { Stack, Text } from "@mantine/core";
import type { GradebookGrid } from "@/api/schema";
import { decimal, t } from "@/i18n";
import { ChartFrame } from "@/ui/ChartFrame";
import { pointsOf, tenths } from "./marks";

/** How a column's marks, or without an index the totals, are spread over the present students. */
export function Distribution({ grid, index }: { grid: GradebookGrid; index?: number }) {
  const column = grid.columns[index ?? -1];
  const rows = grid.rows.filter(({ former }) => !former);
  const values = rows
    .map(({ marks, total }) => (column ? (100 * pointsOf(marks[index ?? 0] ?? "")) / column.max_points : total.percent))
    .filter((value): value is number => Number.isFinite(value))
    .sort((a, b) => a - b);
  if (values.length === 0) return <Text size="sm">{t("There are no marks yet.")}</Text>;
  const at = (place: number) => ((values[Math.floor(place)] ?? 0) + (values[Math.ceil(place)] ?? 0)) / 2;
  const figures = {
    marked: values.length,
    all: rows.length,
    mean: decimal(values.reduce((sum, value) => sum + value) / values.length, 1),
    median: decimal(at((values.length - 1) / 2), 1),
    low: decimal(at(0), 1),
    high: decimal(at(values.length - 1), 1),
  };
  const grades = [...grid.term.scheme.scale].reverse();
  return (
    <Stack>
      <Text size="sm">
        {t("{{marked}} of {{all}} students. Mean {{mean}}%, median {{median}}%, from {{low}}% to {{high}}%.", figures)}
      </Text>
      <Bars
        heading={t("Percentage")}
        bars={tenths(values).map((count, step) => ({
          name: step === 9 ? "90+" : `${10 * step}–${10 * step + 9}`,
          count,
        }))}
      />
      {!column && grades.length > 0 && (
        <Bars
          heading={t("Grade")}
          bars={grades.map(({ label }) => ({
            name: label,
            count: rows.filter(({ total }) => total.grade === label).length,
          }))}
        />
      )}
    </Stack>
  );
}

function Bars({ heading, bars }: { heading: string; bars: { name: string; count: number }[] }) {
  return (
    <ChartFrame
      label={t("Students by {{heading}}", { heading: heading.toLowerCase() })}
      table={[[heading, t("Students")], ...bars.map(({ name, count }) => [name, count])]}
    >
      <BarChart
        h={190}
        data={bars}
        dataKey="name"
        series={[{ name: "count", label: t("Students"), color: "brand.5" }]}
        xAxisLabel={heading}
        yAxisProps={{ allowDecimals: false, width: 36, interval: 0 }}
        textColor="var(--ink-soft)"
      />
    </ChartFrame>
  );
}
