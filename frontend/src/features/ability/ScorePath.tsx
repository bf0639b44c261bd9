import { LineChart } from "@mantine/charts";
import type { DeliveryStep } from "@/api/schema";
import { t } from "@/i18n";
import { ChartFrame } from "@/ui/ChartFrame";
import { Section } from "@/ui/Page";

/** The score after each answer of an ability test, with its margin closing in. */
export function ScorePath({ steps }: { steps: DeliveryStep[] }) {
  const points = steps.flatMap(({ after: { ability } }, place) =>
    ability
      ? [
          {
            number: place + 1,
            score: ability.score,
            low: ability.score - ability.margin,
            high: ability.score + ability.margin,
          },
        ]
      : [],
  );
  if (points.length === 0) return null;
  const headings = [t("Answer"), t("Score"), t("At least"), t("At most")];
  return (
    <Section title={t("How the score moved")} hint={t("The dashed lines are the 95% margin.")}>
      <ChartFrame label={t("Score after each answer")} table={[headings, ...points.map(Object.values<number>)]}>
        <LineChart
          h={240}
          curveType="linear"
          dataKey="number"
          data={points}
          yAxisProps={{ domain: ["auto", "auto"] }}
          lineProps={({ name }) => (name === "score" ? {} : { dot: false })}
          series={[
            { name: "high", label: headings[3], color: "gray.6", strokeDasharray: "4 4" },
            { name: "score", label: headings[1], color: "var(--brand-ink)" },
            { name: "low", label: headings[2], color: "gray.6", strokeDasharray: "4 4" },
          ]}
        />
      </ChartFrame>
    </Section>
  );
}
