import { Checkbox, Input, Select, SimpleGrid, Slider, Stack } from "@mantine/core";
import type { GradingChoice, GradingFeed, GradingSetup, RubricCriterion } from "@/api/schema";
import { percent, t } from "@/i18n";
import { Section } from "@/ui/Page";

const groups: Record<GradingChoice["group"], string> = {
  marks: t("Gradebook columns"),
  test: t("Test scores"),
  topic: t("Topic mastery"),
  rubric: t("Other rubrics’ results"),
};

const picked: GradingFeed = { kind: "picked" };

function keyOf({ kind, id }: GradingFeed): string {
  return `${kind}:${id ?? 0}`;
}

/** Gives each criterion without a feed the column of its name, or else picked words. */
export function withFeeds(setup: GradingSetup, criteria: RubricCriterion[], choices: GradingChoice[]): GradingSetup {
  const namesake = (name: string) =>
    choices.find((choice) => choice.name.localeCompare(name, undefined, { sensitivity: "base" }) === 0);
  return {
    ...setup,
    feeds: Object.fromEntries(criteria.map(({ id, name }) => [id, setup.feeds[id] ?? namesake(name)?.feed ?? picked])),
  };
}

interface Props {
  setup: GradingSetup;
  criteria: RubricCriterion[];
  choices: GradingChoice[];
  onChange(setup: GradingSetup): void;
}

export function SetupFields({ setup, criteria, choices, onChange }: Props) {
  const options = [
    { value: keyOf(picked), label: t("A word that I pick when marking") },
    ...Object.entries(groups).map(([kind, group]) => ({
      group,
      items: choices
        .filter((choice) => choice.group === kind)
        .map(({ feed, name }) => ({ value: keyOf(feed), label: name })),
    })),
  ];
  const feedOf = (key: string | null) => choices.find(({ feed }) => keyOf(feed) === key)?.feed ?? picked;
  const share = setup.norm_share ?? 0;
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      <Section
        title={t("Where the marks come from")}
        hint={t("Marks are carried over to each criterion’s range. An excused mark is left out.")}
      >
        {criteria.map(({ id, name }) => (
          <Select
            key={id}
            label={name}
            searchable
            data={options}
            placeholder={t("Choose again: its column is gone")}
            value={keyOf(setup.feeds[id] ?? picked)}
            onChange={(key) => onChange({ ...setup, feeds: { ...setup.feeds, [id]: feedOf(key) } })}
          />
        ))}
      </Section>
      <Section title={t("Options")}>
        <Stack gap="lg">
          <Checkbox
            label={t("Do not wait for missing marks")}
            description={t(
              "A student is then graded on the marks that are there. A missing mark never counts as zero.",
            )}
            checked={!!setup.skip_missing}
            onChange={(event) => onChange({ ...setup, skip_missing: event.currentTarget.checked })}
          />
          <Input.Wrapper
            labelElement="div"
            label={t("Mix in the comparison with the class: {{share}}", { share: percent(share) })}
            description={
              share === 0
                ? t("Each student is judged by fixed standards alone.")
                : t("A student’s grade then also depends on how the others did.")
            }
          >
            <Slider
              mt="xs"
              thumbLabel={t("The share of the comparison with the class")}
              label={null}
              min={0}
              max={1}
              step={0.05}
              value={share}
              onChange={(norm_share) => onChange({ ...setup, norm_share })}
            />
          </Input.Wrapper>
        </Stack>
      </Section>
    </SimpleGrid>
  );
}
