import { Box, Button, Group, Paper, Stack, Text, TextInput } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import type { RubricCriterion } from "@/api/schema";
import { t } from "@/i18n";
import {
  addCriterion,
  addWord,
  type Editing,
  removeCriterion,
  removeWord,
  replaced,
  withCriteria,
  withRange,
} from "./edit";
import { NumberField } from "./NumberField";
import type { Marks } from "./phrases";
import { RemoveButton, WordsEditor } from "./WordsEditor";

const maxCriteria = 20;

export function CriteriaTab({ definition: d, onChange, marks }: Editing & { marks: Marks }) {
  return (
    <Stack>
      <Text size="sm" c="dimmed">
        {t(
          "Each shape shows how well a word fits each mark. Drag its corners. A mark can be partly one word and partly the next.",
        )}
      </Text>
      {d.criteria.map((criterion, place) => {
        const { id, name, min, max } = criterion;
        const change = (changes: Partial<RubricCriterion>) =>
          onChange(withCriteria(d, replaced(d.criteria, place, changes)));
        return (
          <Paper key={id} component="section" p="md" aria-label={name}>
            <Group gap="xs" align="flex-end" mb="xs">
              <TextInput
                label={t("Criterion")}
                flex={1}
                miw={160}
                dir="auto"
                value={name}
                onChange={(event) => change({ name: event.currentTarget.value })}
              />
              <NumberField
                label={t("Weight")}
                min={0}
                value={criterion.weight}
                onChange={(weight) => change({ weight })}
              />
              <NumberField
                label={t("Marks from")}
                value={min}
                onChange={(low) => change(withRange(criterion, { min: low, max }))}
              />
              <NumberField
                label={t("Out of")}
                value={max}
                onChange={(high) => change(withRange(criterion, { min, max: high }))}
              />
              <Box mb={4}>
                <RemoveButton
                  label={t("Remove {{name}}", { name })}
                  disabled={d.criteria.length === 1}
                  onClick={() => onChange(removeCriterion(d, id))}
                />
              </Box>
            </Group>
            <WordsEditor
              name={name}
              words={criterion.words}
              range={criterion}
              mark={marks[id]}
              onChange={(words) => change({ words })}
              onAdd={() => onChange(addWord(d, place))}
              onRemove={(word) => onChange(removeWord(d, place, word))}
            />
          </Paper>
        );
      })}
      <Button
        variant="default"
        w="fit-content"
        leftSection={<IconPlus size={16} />}
        disabled={d.criteria.length >= maxCriteria}
        onClick={() => onChange(addCriterion(d))}
      >
        {t("Add a criterion")}
      </Button>
    </Stack>
  );
}
