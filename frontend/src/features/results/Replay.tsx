import { LineChart } from "@mantine/charts";
import { Grid, Group, Stack, Text } from "@mantine/core";
import { api, byId } from "@/api/queries";
import type { DeliveryStep, TreeNode } from "@/api/schema";
import { ScorePath } from "@/features/ability/ScorePath";
import { withMargin } from "@/features/ability/scale";
import { percent, t } from "@/i18n";
import { Question } from "@/question/Question";
import { ChartFrame } from "@/ui/ChartFrame";
import { Pager } from "@/ui/List";
import { pageOf, useListing } from "@/ui/listing";
import { Section } from "@/ui/Page";
import { ScoreTag } from "./ScoreTag";

const lineColours = ["teal.7", "orange.7", "indigo.5", "pink.6", "lime.7", "cyan.6", "grape.6", "yellow.7"];

const knownAfter = (step: DeliveryStep | undefined, conceptId: number) =>
  step?.after.concepts?.find(({ concept_id }) => concept_id === conceptId)?.known;

/** An attempt answer by answer, with the estimates moving. */
export function Replay({ attemptId, tree }: { attemptId: number; tree: TreeNode[] }) {
  const steps = api.useSuspenseQuery("get", "/api/v1/attempts/{id}/steps", byId(attemptId)).data;
  const listing = useListing(30);
  const asked = tree.filter(({ id }) => steps.some((step) => step.concept_ids.includes(id)));
  const numbered = steps.map((step, place) => ({ step, before: steps[place - 1], number: place + 1 }));
  const points = (step: DeliveryStep) =>
    asked.map(({ id }) => {
      const known = knownAfter(step, id);
      return known === undefined ? undefined : Math.round(100 * known);
    });
  return (
    <>
      {asked.length > 0 && steps[0]?.after.concepts && (
        <Section
          title={t("How the estimates moved")}
          hint={t("The chance that each concept is known, after each answer. It is decided at 95% or 5%.")}
        >
          <ChartFrame
            label={t("Estimates after each answer")}
            table={[
              [t("Answer"), ...asked.map(({ name }) => `${name} %`)],
              ...numbered.map(({ step, number }) => [number, ...points(step)]),
            ]}
          >
            <LineChart
              h={300}
              curveType="linear"
              unit="%"
              dataKey="number"
              yAxisProps={{ domain: [0, 100] }}
              withLegend={asked.length <= 16}
              legendProps={{ verticalAlign: "bottom" }}
              referenceLines={[5, 95].map((y) => ({ y, color: "gray.6", strokeDasharray: "2 4" }))}
              data={numbered.map(({ step, number }) => ({
                number,
                ...Object.fromEntries(points(step).map((value, place) => [`c${place}`, value])),
              }))}
              series={asked.map(({ name }, place) => ({
                name: `c${place}`,
                label: name,
                color: lineColours[place % lineColours.length],
              }))}
            />
          </ChartFrame>
        </Section>
      )}
      <ScorePath steps={steps} />
      <Section title={t("Answer by answer")}>
        {pageOf(numbered, listing, () => "").rows.map((row) => (
          <Answer key={row.number} {...row} tree={asked} />
        ))}
        <Pager listing={listing} total={steps.length} />
      </Section>
    </>
  );
}

function Answer({
  step,
  before,
  number,
  tree,
}: {
  step: DeliveryStep;
  before?: DeliveryStep;
  number: number;
  tree: TreeNode[];
}) {
  return (
    <Grid
      pt="sm"
      style={{ borderTop: "1px solid var(--line)" }}
      role="group"
      aria-label={t("Question {{number}}", { number })}
    >
      <Grid.Col span={{ base: 12, sm: 4 }}>
        <Stack gap={4}>
          <Group gap="xs">
            <Text fw={650} size="sm">
              {t("Question {{number}}", { number })}
            </Text>
            <ScoreTag step={step} />
            <Text size="xs" c="dimmed">
              {t("{{seconds}} s", { seconds: Math.round(step.milliseconds / 1000) })}
            </Text>
          </Group>
          {step.pilot ? (
            <Text size="sm">{t("A pilot item: it does not count.")}</Text>
          ) : (
            step.after.ability && (
              <Text size="sm">{t("Score: {{score}}", { score: withMargin(step.after.ability) })}</Text>
            )
          )}
          {step.concept_ids.map((id) => {
            const [from, to] = [knownAfter(before, id), knownAfter(step, id)];
            const name = tree.find((node) => node.id === id)?.name ?? "";
            return (
              <Text key={id} size="sm">
                {to === undefined
                  ? name
                  : t("{{name}}: {{from}} → {{to}}", {
                      name,
                      from: from === undefined ? t("start") : percent(from),
                      to: percent(to),
                    })}
              </Text>
            );
          })}
        </Stack>
      </Grid.Col>
      <Grid.Col span={{ base: 12, sm: 8 }} fz={13}>
        <Question prompt={step.prompt} verdict={step.verdict} />
      </Grid.Col>
    </Grid>
  );
}
