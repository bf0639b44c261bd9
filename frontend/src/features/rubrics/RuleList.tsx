import { Button, Group, MultiSelect, Select, Stack, Text } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useState } from "react";
import type { RubricCondition, RubricCriterion, RubricDefinition, RubricRule } from "@/api/schema";
import { decimal, t } from "@/i18n";
import { Meter } from "./Explanation";
import { concluding, type Editing, replaced } from "./edit";
import { NumberField } from "./NumberField";
import { optionsOf, sentence } from "./phrases";
import classes from "./Rubrics.module.css";
import { RemoveButton } from "./WordsEditor";

function conditionOn({ id, words }: RubricCriterion): RubricCondition {
  return { criterion: id, words: { [words.at(-1)?.id ?? ""]: 1 } };
}

/** The rules as sentences, each of which opens into menus. */
export function RuleList({ definition: d, onChange, strengths }: Editing & { strengths?: number[] }) {
  const [open, setOpen] = useState<number>();
  const setRules = (rules: RubricRule[], opened?: number) => {
    onChange({ ...d, rules });
    setOpen(opened);
  };
  function add() {
    const rule = { if: d.criteria.slice(0, 2).map(conditionOn), weight: 1 } as RubricRule;
    setRules([...d.rules, concluding(rule, d.levels.at(-1)?.id ?? "")], d.rules.length);
  }
  return (
    <>
      <ol className={classes.rules}>
        {[...d.rules.entries()].map(([place, rule]) => {
          const number = place + 1;
          return (
            <li key={place}>
              <Group gap="xs" wrap="nowrap">
                <Text size="sm" c="dimmed" w={22} flex="none">
                  {number}
                </Text>
                <Text size="sm" flex={1} dir="auto">
                  {sentence(d, rule)}
                  {rule.weight !== 1 && (
                    <Text span c="dimmed" size="xs" ms={6}>
                      {t("weight {{weight}}", { weight: decimal(rule.weight) })}
                    </Text>
                  )}
                </Text>
                {!!strengths?.[place] && <Meter share={strengths[place]} />}
                <Button
                  size="compact-sm"
                  variant="subtle"
                  flex="none"
                  aria-expanded={open === place}
                  aria-label={t("Edit rule {{number}}", { number })}
                  onClick={() => setOpen(open === place ? undefined : place)}
                >
                  {t("Edit")}
                </Button>
                <RemoveButton
                  label={t("Remove rule {{number}}", { number })}
                  onClick={() => setRules(d.rules.toSpliced(place, 1))}
                />
              </Group>
              {open === place && (
                <RuleMenus d={d} rule={rule} onChange={(changed) => setRules(d.rules.with(place, changed), place)} />
              )}
            </li>
          );
        })}
      </ol>
      <Button variant="default" w="fit-content" leftSection={<IconPlus size={16} />} onClick={add}>
        {t("Add a rule")}
      </Button>
    </>
  );
}

const joints = [
  { value: "and", label: t("and") },
  { value: "or", label: t("or") },
];

const verbs = [
  { value: "is", label: t("is") },
  { value: "not", label: t("is not") },
];

function RuleMenus({ d, rule, onChange }: { d: RubricDefinition; rule: RubricRule; onChange(rule: RubricRule): void }) {
  const [weighing, setWeighing] = useState(
    rule.if.some(({ words }) => Object.values(words).some((weight) => weight !== 1)),
  );
  const unused = d.criteria.find(({ id }) => rule.if.every(({ criterion }) => criterion !== id)) ?? d.criteria[0];
  return (
    <Stack gap={6} mt={6} p="sm" bg="var(--page)" bdrs="md">
      {[...rule.if.entries()].map(([place, condition]) => {
        const words = d.criteria.find(({ id }) => id === condition.criterion)?.words ?? [];
        const change = (changes: Partial<RubricCondition>) =>
          onChange({ ...rule, if: replaced(rule.if, place, changes) });
        const number = place + 1;
        return (
          <Group key={place} gap={6}>
            {place === 0 ? (
              <Text size="sm" w={72}>
                {t("If")}
              </Text>
            ) : (
              <Select
                size="xs"
                w={72}
                aria-label={t("And or or")}
                data={joints}
                value={rule.or ? "or" : "and"}
                onChange={(joint) => onChange({ ...rule, or: joint === "or" })}
              />
            )}
            <Select
              size="xs"
              w={150}
              aria-label={t("Criterion {{number}}", { number })}
              data={optionsOf(d.criteria)}
              value={condition.criterion}
              onChange={(chosen) => change(conditionOn(d.criteria.find(({ id }) => id === chosen) as RubricCriterion))}
            />
            <Select
              size="xs"
              w={84}
              aria-label={t("Is or is not, {{number}}", { number })}
              data={verbs}
              value={condition.not ? "not" : "is"}
              onChange={(verb) => change({ not: verb === "not" })}
            />
            {weighing || Object.keys(condition.words).length > 1 ? (
              <MultiSelect
                size="xs"
                flex={1}
                miw={140}
                aria-label={t("Words {{number}}", { number })}
                data={optionsOf(words)}
                value={Object.keys(condition.words)}
                onChange={(ids) =>
                  ids.length > 0 &&
                  change({ words: Object.fromEntries(ids.map((id) => [id, condition.words[id] ?? 1])) })
                }
              />
            ) : (
              <Select
                size="xs"
                w={140}
                aria-label={t("Word {{number}}", { number })}
                data={optionsOf(words)}
                value={Object.keys(condition.words)[0]}
                onChange={(id) => id && change({ words: { [id]: 1 } })}
              />
            )}
            <RemoveButton
              label={t("Remove condition {{number}}", { number })}
              onClick={() => onChange({ ...rule, if: rule.if.toSpliced(place, 1) })}
            />
            {weighing && (
              <Group gap={6} w="100%" ps={78}>
                {words
                  .filter(({ id }) => id in condition.words)
                  .map(({ id, name }) => (
                    <NumberField
                      key={id}
                      size="xs"
                      w={110}
                      min={0}
                      max={1}
                      label={t("{{name}} counts", { name })}
                      value={condition.words[id] ?? 1}
                      onChange={(weight) => change({ words: { ...condition.words, [id]: weight } })}
                    />
                  ))}
              </Group>
            )}
          </Group>
        );
      })}
      <Group gap={4} ps={72}>
        <Button
          size="compact-sm"
          fz="xs"
          variant="subtle"
          onClick={() => unused && onChange({ ...rule, if: [...rule.if, conditionOn(unused)] })}
        >
          {t("Add a condition")}
        </Button>
        {!weighing && rule.if.length > 0 && (
          <Button size="compact-sm" fz="xs" variant="subtle" onClick={() => setWeighing(true)}>
            {t("Use several words")}
          </Button>
        )}
      </Group>
      <Group gap={6}>
        <Text size="sm" w={72}>
          {rule.if.length > 0 ? t("then") : t("Otherwise")}
        </Text>
        <Select
          size="xs"
          w={150}
          aria-label={t("Grade")}
          data={optionsOf(d.levels)}
          value={rule.then}
          onChange={(level) => level && onChange(concluding(rule, level))}
        />
        <Text size="sm">{t("with weight")}</Text>
        <NumberField
          size="xs"
          w={64}
          min={0}
          max={1}
          aria-label={t("Weight, from 0 to 1")}
          value={rule.weight}
          onChange={(weight) => onChange({ ...rule, weight })}
        />
      </Group>
    </Stack>
  );
}
