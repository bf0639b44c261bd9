import { Group, Progress, Spoiler, Stack, Text } from "@mantine/core";
import type { InsightClassResult, InsightStudentResult } from "@/api/schema";
import { percent, plural, t } from "@/i18n";
import { ChartFrame } from "@/ui/ChartFrame";
import { Section } from "@/ui/Page";
import { type Band, bands, type Status, statuses, Tag } from "./standing";

const weakestShown = 6;

const bars: [Status, string][] = [
  ["unknown", "red.5"],
  ["undecided", "yellow.4"],
  ["known", "brand.5"],
];

export function WeakestConcepts({ result: { concepts, tree, students } }: { result: InsightClassResult }) {
  const names = new Map(tree.map(({ id, name }) => [id, name]));
  const counted = Object.keys(statuses) as Status[];
  const table = [
    [t("Concept"), t("Mean mastery"), ...counted.map((status) => statuses[status].label)],
    ...concepts.map((concept) => [
      names.get(concept.concept_id),
      concept.mastery === undefined ? undefined : percent(concept.mastery),
      ...counted.map((status) => concept[status]),
    ]),
  ];
  return (
    <Section title={t("Weakest concepts")} hint={t("What to teach again first.")}>
      <ChartFrame label={t("Weakest concepts")} table={table}>
        <Stack gap="xs">
          {concepts
            .filter(({ mastery }) => mastery !== undefined)
            .slice(0, weakestShown)
            .map((concept) => (
              <div key={concept.concept_id}>
                <Group justify="space-between" wrap="nowrap">
                  <Text size="sm" fw={550}>
                    {names.get(concept.concept_id)}
                  </Text>
                  <Text size="xs" c="dimmed" flex="none">
                    {t("{{unknown}} not yet · {{undecided}} undecided · {{known}} known", {
                      unknown: concept.unknown,
                      undecided: concept.undecided,
                      known: concept.known,
                    })}
                  </Text>
                </Group>
                <Progress.Root aria-hidden mt={2}>
                  {bars.map(([status, color]) => (
                    <Progress.Section
                      key={status}
                      withAria={false}
                      color={color}
                      value={(100 * concept[status]) / students.length}
                    />
                  ))}
                </Progress.Root>
              </div>
            ))}
        </Stack>
      </ChartFrame>
    </Section>
  );
}

export function Bands({ students }: { students: InsightStudentResult[] }) {
  const inBand = (band?: Band) => students.filter(({ profile }) => profile.overall.band === band);
  const groups = [
    ...(Object.keys(bands) as Band[]).map((band) => ({ ...bands[band], members: inBand(band) })),
    { label: t("Too few answers"), range: "", tone: "none" as const, members: inBand() },
  ];
  return (
    <Section title={t("Profiles")} hint={t("Students by their weighted mastery.")}>
      {groups.map(
        ({ label, range, tone, members }) =>
          (range !== "" || members.length > 0) && (
            <div key={label}>
              <Group gap="xs">
                <Tag tone={tone}>{label}</Tag>
                <Text size="xs" c="dimmed">
                  {[range, plural(members.length, "{{count}} student", "{{count}} students")]
                    .filter(Boolean)
                    .join(" · ")}
                </Text>
              </Group>
              <Spoiler maxHeight={90} showLabel={t("Show all")} hideLabel={t("Show fewer")} fz="sm" mt={2}>
                {members.map(({ name }) => name).join(", ")}
              </Spoiler>
            </div>
          ),
      )}
    </Section>
  );
}
