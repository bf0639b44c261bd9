import { LineChart } from "@mantine/charts";
import { SimpleGrid, Stack, Text } from "@mantine/core";
import type { CalibrationProposal, ItemAbilityFit } from "@/api/schema";
import { scoreOf } from "@/features/ability/scale";
import { chanceAt } from "@/features/items/curve";
import { readableTitle } from "@/features/items/words";
import { decimal, percent, say, t } from "@/i18n";
import { ChartFrame } from "@/ui/ChartFrame";
import { Figures } from "@/ui/Figures";
import { FlagTag, fixed } from "./parts";

/** The expected credit, from 0 to 1. */
function creditAt({ curve, steps }: ItemAbilityFit, ability: number): number {
  if (!steps) return chanceAt(curve, ability);
  const odds = [1];
  for (const step of steps) odds.push((odds.at(-1) ?? 1) * Math.exp(curve.a * (ability - step)));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.reduce((sum, value, score) => sum + value * score, 0) / total / steps.length;
}

const points = (share: number) => Math.round(1000 * share) / 10;

const axes = {
  h: 260,
  dataKey: "score",
  unit: "%",
  withLegend: true,
  legendProps: { verticalAlign: "bottom" as const },
  xAxisProps: { type: "number" as const, domain: [200, 800], ticks: [200, 300, 400, 500, 600, 700, 800] },
  yAxisProps: { domain: [0, 100] },
};

const optionColours = ["orange.7", "indigo.5", "pink.6", "lime.7", "grape.6", "yellow.7"];

/** What the answers say about one item. */
export function ItemAnalysis({ proposal }: { proposal: CalibrationProposal }) {
  const { report, proposed } = proposal;
  const { curve, se, assumed } = proposed.ability;
  const [quick, median, slow] = (report.seconds ?? []).map(Math.round);
  const estimate = (name: "a" | "b") => ({
    value: fixed(curve[name]),
    note: assumed.includes(name) ? t("mostly assumed") : t("standard error {{se}}", { se: fixed(se[name]) }),
  });
  return (
    <Stack>
      {report.findings.map(({ flag, message }) => (
        <Text key={say(message)} size="sm">
          <FlagTag flag={flag} /> {readableTitle(say(message))}
        </Text>
      ))}
      <Figures
        figures={[
          { label: t("Answers"), value: decimal(proposed.answers) },
          { label: t("Difficulty (b)"), ...estimate("b") },
          { label: t("Discrimination (a)"), ...estimate("a") },
          {
            label: t("Gap from the curve"),
            value: percent(report.rmsd),
            note: t("p = {{p}}", { p: fixed(report.fit_p) }),
          },
          median !== undefined && {
            label: t("Time taken"),
            value: t("{{seconds}} s", { seconds: median }),
            note: t("half take {{quick}} to {{slow}} s", { quick: quick ?? 0, slow: slow ?? 0 }),
          },
        ]}
      />
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl">
        <Curve proposal={proposal} />
        {report.options.length > 0 && <Options proposal={proposal} />}
      </SimpleGrid>
    </Stack>
  );
}

function Curve({ proposal: { report, proposed } }: { proposal: CalibrationProposal }) {
  const label = t("Right answers, by students’ score");
  const at = (ability: number) => ({ score: scoreOf(ability), curve: points(creditAt(proposed.ability, ability)) });
  const observed = report.bands.map((band) => ({ ...at(band.ability), observed: points(band.observed) }));
  const line = Array.from({ length: 31 }, (_, step) => at(step / 5 - 3));
  return (
    <ChartFrame
      label={label}
      table={[
        [t("Score"), t("Observed %"), t("Curve %")],
        ...observed.map((point) => [point.score, point.observed, point.curve]),
      ]}
    >
      <Text size="sm" fw={600}>
        {label}
      </Text>
      <LineChart
        {...axes}
        data={[...line, ...observed].sort((one, other) => one.score - other.score)}
        lineProps={({ name }) => (name === "curve" ? { dot: false } : { strokeWidth: 0 })}
        dotProps={{ r: 5 }}
        series={[
          { name: "curve", label: t("Fitted curve"), color: "var(--brand-ink)" },
          { name: "observed", label: t("Groups of students"), color: "orange.7" },
        ]}
      />
    </ChartFrame>
  );
}

function Options({ proposal: { report } }: { proposal: CalibrationProposal }) {
  const label = t("Options chosen, by students’ score");
  const names = report.options.map(({ text, key, students }) =>
    [key ? "✓" : "", readableTitle(text), `(${students})`].join(" ").trim(),
  );
  const rows = report.bands.map((band, place) => ({
    score: scoreOf(band.ability),
    shares: report.options.map(({ shares }) => points(shares[place] ?? 0)),
  }));
  return (
    <ChartFrame label={label} table={[[t("Score"), ...names], ...rows.map(({ score, shares }) => [score, ...shares])]}>
      <Text size="sm" fw={600}>
        {label}
      </Text>
      <LineChart
        {...axes}
        curveType="linear"
        data={rows.map(({ score, shares }) => ({ score, ...shares }))}
        series={report.options.map(({ key }, place) => ({
          name: String(place),
          label: names[place],
          color: key ? "var(--brand-ink)" : optionColours[place % optionColours.length],
          strokeDasharray: key ? undefined : "5 3",
        }))}
      />
    </ChartFrame>
  );
}
