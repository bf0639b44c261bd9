import { Group, Select, Text } from "@mantine/core";
import { useState } from "react";
import type { RubricDefinition, RubricPoint } from "@/api/schema";
import { decimal, t } from "@/i18n";
import { ChartFrame } from "@/ui/ChartFrame";
import { Section } from "@/ui/Page";
import { type Marks, nameIn, optionsOf } from "./phrases";
import classes from "./Rubrics.module.css";
import { useTrial } from "./useWorkbench";

interface Props {
  definition: RubricDefinition;
  marks: Marks;
  onShow(marks: Marks): void;
}

export function SurfaceTab(props: Props) {
  return (
    <Section
      title={t("Surface")}
      hint={t("The grade for every pair of marks. The other criteria stay where the sliders have them.")}
    >
      {props.definition.criteria.length > 1 ? (
        <Surface {...props} />
      ) : (
        <Text size="sm">{t("A surface needs two criteria.")}</Text>
      )}
    </Section>
  );
}

const [cellWidth, cellHeight, left] = [28, 20, 54];

function Surface({ definition, marks, onShow }: Props) {
  const [chosen, setChosen] = useState<(string | null)[]>([]);
  const ids = definition.criteria.map(({ id }) => id);
  const across = ids.find((id) => id === chosen[0]) ?? ids[0] ?? "";
  const up = ids.find((id) => id === chosen[1] && id !== across) ?? ids.find((id) => id !== across) ?? "";
  const { data } = useTrial({ definition, marks, across, up });
  const options = optionsOf(definition.criteria);
  const [acrossName, upName] = [nameIn(definition.criteria, across), nameIn(definition.criteria, up)];
  const label = t("The grade by {{across}} and {{up}}", { across: acrossName, up: upName });
  const rows = data?.surface.toReversed() ?? [];
  const [width, height] = [cellWidth * rows.length, cellHeight * rows.length];
  const table = [
    [`${upName} \\ ${acrossName}`, ...(rows[0] ?? []).map((point) => point.across)],
    ...rows.map((row) => [row[0]?.up, ...row.map(({ score }) => score)]),
  ];
  return (
    <>
      <Group>
        <Select label={t("Across")} data={options} value={across} onChange={(id) => setChosen([id, up])} />
        <Select
          label={t("Up")}
          data={options.filter(({ value }) => value !== across)}
          value={up}
          onChange={(id) => setChosen([across, id])}
        />
      </Group>
      <ChartFrame label={label} table={table}>
        <svg
          className={classes.chart}
          viewBox={`0 0 ${left + width} ${height + 44}`}
          role="img"
          aria-label={label}
          direction="ltr"
        >
          {rows.map((row, r) =>
            row.map((point, c) => (
              <Cell
                key={`${point.across}/${point.up}`}
                point={point}
                of={definition}
                x={left + c * cellWidth}
                y={r * cellHeight}
                labelled={r % 2 === 0 && c % 2 === 0}
                onClick={() => onShow({ [across]: point.across, [up]: point.up })}
              />
            )),
          )}
          {[0, 4, 8, 12, 16, 20].map((k) => (
            <g key={k}>
              <text x={left + (k + 0.5) * cellWidth} y={height + 16} textAnchor="middle">
                {decimal(rows[0]?.[k]?.across ?? 0)}
              </text>
              <text x={left - 6} y={(k + 0.7) * cellHeight} textAnchor="end">
                {decimal(rows[k]?.[0]?.up ?? 0)}
              </text>
            </g>
          ))}
          <text x={left + width / 2} y={height + 38} textAnchor="middle">
            {acrossName}
          </text>
          <text transform={`translate(12 ${height / 2}) rotate(-90)`} textAnchor="middle">
            {upName}
          </text>
        </svg>
      </ChartFrame>
      <Text size="xs" c="dimmed">
        {t("Each level has a colour, which deepens with the score. Grey means that no rule applies.")}
      </Text>
    </>
  );
}

interface CellProps {
  point: RubricPoint;
  of: RubricDefinition;
  x: number;
  y: number;
  labelled: boolean;
  onClick(): void;
}

function Cell({ point: { score }, of: d, x, y, labelled, onClick }: CellProps) {
  let fill = "#9a9f9f";
  if (score !== undefined) {
    const level = d.levels.findLastIndex(({ from }) => score >= from) / (d.levels.length - 1);
    fill = `oklch(${0.93 - (0.22 * (score - d.min)) / (d.max - d.min)} 0.09 ${30 + 140 * level})`;
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the sliders do the same by keyboard.
    <g onClick={onClick} cursor="pointer">
      <title>{score === undefined ? t("No grade") : decimal(score)}</title>
      <rect x={x} y={y} width={cellWidth} height={cellHeight} fill={fill} shapeRendering="crispEdges" />
      {labelled && score !== undefined && (
        <text x={x + cellWidth / 2} y={y + 14} textAnchor="middle" style={{ fill: "#111", fontSize: 10 }}>
          {decimal(score, d.max - d.min < 50 ? 1 : 0)}
        </text>
      )}
    </g>
  );
}
