import { Button, Checkbox, Group, Radio, Stack, Table, TextInput } from "@mantine/core";
import { useState } from "react";
import type { RubricLevel } from "@/api/schema";
import { t } from "@/i18n";
import { Section } from "@/ui/Page";
import { addLevel, type Editing, removeLevel, replaced, withScale } from "./edit";
import { NumberField } from "./NumberField";
import { inferences } from "./phrases";
import { maxWords, RemoveButton, WordsEditor } from "./WordsEditor";

export function GradeTab({ definition: d, onChange }: Editing) {
  const hasSlopes = d.levels.some(({ slopes }) => Object.values(slopes ?? {}).some(Boolean));
  const [wantsSlopes, setWantsSlopes] = useState(false);
  const linear = (wantsSlopes || hasSlopes) && d.inference === "tsk";
  const change = (place: number, changes: Partial<RubricLevel>) =>
    onChange({ ...d, levels: replaced(d.levels, place, changes) });
  function setLinear(wanted: boolean) {
    setWantsSlopes(wanted);
    if (!wanted) onChange({ ...d, levels: d.levels.map((level) => ({ ...level, slopes: {} })) });
  }
  return (
    <Stack>
      <Section title={t("The scale")}>
        <Group gap="xs">
          <NumberField
            label={t("From")}
            value={d.min}
            onChange={(min) => onChange(withScale(d, { min, max: d.max }))}
          />
          <NumberField
            label={t("Up to")}
            value={d.max}
            onChange={(max) => onChange(withScale(d, { min: d.min, max }))}
          />
        </Group>
        <Table.ScrollContainer minWidth={360} type="native">
          <Table horizontalSpacing={4} verticalSpacing={4} w="auto" withRowBorders={false} aria-label={t("Levels")}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>{t("Level")}</Table.Th>
                <Table.Th>{t("Starts at")}</Table.Th>
                {d.inference !== "mamdani" && <Table.Th>{t("Stands for")}</Table.Th>}
                {linear &&
                  d.criteria.map(({ id, name }) => <Table.Th key={id}>{t("+ {{name}} ×", { name })}</Table.Th>)}
                <Table.Td />
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {d.levels.map(({ id, name, from, value, slopes }, place) => (
                <Table.Tr key={id}>
                  <Table.Td>
                    <TextInput
                      miw={120}
                      dir="auto"
                      aria-label={t("Level {{number}}", { number: place + 1 })}
                      value={name}
                      onChange={(event) => change(place, { name: event.currentTarget.value })}
                    />
                  </Table.Td>
                  <Table.Td>
                    <NumberField
                      aria-label={t("{{name}} starts at", { name })}
                      disabled={place === 0}
                      value={from}
                      onChange={(typed) => change(place, { from: typed })}
                    />
                  </Table.Td>
                  {d.inference !== "mamdani" && (
                    <Table.Td>
                      <NumberField
                        aria-label={t("{{name}} stands for", { name })}
                        value={value}
                        onChange={(typed) => change(place, { value: typed })}
                      />
                    </Table.Td>
                  )}
                  {linear &&
                    d.criteria.map((criterion) => (
                      <Table.Td key={criterion.id}>
                        <NumberField
                          aria-label={t("{{name}}, for each point of {{criterion}}", {
                            name,
                            criterion: criterion.name,
                          })}
                          value={slopes?.[criterion.id] ?? 0}
                          onChange={(slope) => change(place, { slopes: { ...slopes, [criterion.id]: slope } })}
                        />
                      </Table.Td>
                    ))}
                  <Table.Td>
                    <RemoveButton
                      label={t("Remove the level {{name}}", { name })}
                      disabled={d.levels.length <= 2}
                      onClick={() => onChange(removeLevel(d, place))}
                    />
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
        <Button
          size="xs"
          variant="default"
          w="fit-content"
          disabled={d.levels.length >= maxWords}
          onClick={() => onChange(addLevel(d))}
        >
          {t("Add a level")}
        </Button>
      </Section>
      <Section title={t("From rules to a grade")}>
        <Radio.Group
          aria-label={t("From rules to a grade")}
          value={d.inference}
          onChange={(inference) => onChange({ ...d, inference })}
        >
          <Stack gap="xs">
            {Object.entries(inferences).map(([value, words]) => (
              <Radio key={value} value={value} {...words} />
            ))}
          </Stack>
        </Radio.Group>
        {d.inference === "mamdani" && (
          <WordsEditor
            name={t("the grade")}
            words={d.levels}
            range={d}
            onChange={(levels) => onChange({ ...d, levels })}
            onAdd={() => onChange(addLevel(d))}
            onRemove={(place) => onChange(removeLevel(d, place))}
          />
        )}
      </Section>
      <Section title={t("Fine points")}>
        {d.inference !== "strongest" && (
          <Checkbox
            label={t("Zero marks get the bottom of the scale, and full marks the top")}
            checked={!d.raw}
            onChange={(event) => onChange({ ...d, raw: !event.currentTarget.checked })}
          />
        )}
        <Checkbox
          label={t("“And” multiplies its conditions, instead of taking the weakest")}
          checked={!!d.product}
          onChange={(event) => onChange({ ...d, product: event.currentTarget.checked })}
        />
        {d.inference === "tsk" && (
          <Checkbox
            label={t("A level’s score also rises with the marks (linear TSK)")}
            checked={linear}
            onChange={(event) => setLinear(event.currentTarget.checked)}
          />
        )}
      </Section>
    </Stack>
  );
}
