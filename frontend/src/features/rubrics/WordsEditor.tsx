import { ActionIcon, Button, Checkbox, ColorSwatch, Group, Select, Stack, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconX } from "@tabler/icons-react";
import { useState } from "react";
import type { FuzzyShape, RubricWord } from "@/api/schema";
import { t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { replaced } from "./edit";
import { NumberField } from "./NumberField";
import { convert, move, type Range } from "./shapes";
import { colourOf, pointName, WordChart } from "./WordChart";

const kinds: { value: FuzzyShape["kind"]; label: string }[] = [
  { value: "triangle", label: t("Triangle") },
  { value: "trapezoid", label: t("Trapezoid") },
  { value: "gaussian", label: t("Gaussian") },
];

export const maxWords = 13;

export function RemoveButton({ label, disabled, onClick }: { label: string; disabled?: boolean; onClick(): void }) {
  return (
    <ActionIcon variant="subtle" color="gray" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      <IconX size={16} />
    </ActionIcon>
  );
}

interface Props<Word> {
  name: string;
  words: Word[];
  range: Range;
  mark?: number;
  onChange(words: Word[]): void;
  onAdd(): void;
  onRemove(place: number): void;
}

/** A chart of words, and the same as a table of names and numbers. */
export function WordsEditor<Word extends RubricWord>({
  name,
  words,
  range,
  mark,
  onChange,
  onAdd,
  onRemove,
}: Props<Word>) {
  const [joined, setJoined] = useState(true);
  const [open, { toggle }] = useDisclosure();
  const label = t("The words of {{name}}", { name });
  const change = (place: number, changes: Partial<RubricWord>) =>
    onChange(replaced(words, place, changes as Partial<Word>));
  const setPoint = ({ shape }: Word, word: number, point: number, value: number) =>
    shape.kind === "gaussian"
      ? change(word, { shape: { ...shape, points: shape.points.with(point, value) } })
      : onChange(move(words, { word, point }, value, range, joined));
  const table = [
    [t("Word"), t("Shape"), t("Points")],
    ...words.map(({ name, shape }) => [name, shape.kind, ...shape.points]),
  ];
  return (
    <Stack gap="xs">
      <WordChart label={label} words={words} range={range} mark={mark} joined={joined} onChange={onChange} />
      <Group justify="space-between">
        <Checkbox
          size="xs"
          label={t("Move neighbours together")}
          checked={joined}
          onChange={(event) => setJoined(event.currentTarget.checked)}
        />
        <Group gap={4}>
          <Button size="compact-sm" fz="xs" variant="subtle" aria-expanded={open} onClick={toggle}>
            {t("Words and shapes")}
          </Button>
          <Button size="compact-sm" fz="xs" variant="subtle" onClick={() => downloadCsv(label, table)}>
            {t("Export")}
          </Button>
        </Group>
      </Group>
      {open && (
        <>
          {words.map((word, place) => (
            <Group key={word.id} gap={6}>
              <ColorSwatch color={colourOf(place, words.length)} size={12} />
              <TextInput
                size="xs"
                w={130}
                dir="auto"
                aria-label={t("Word {{number}}", { number: place + 1 })}
                value={word.name}
                onChange={(event) => change(place, { name: event.currentTarget.value })}
              />
              <Select
                size="xs"
                w={110}
                aria-label={t("The shape of {{name}}", { name: word.name })}
                data={kinds}
                value={word.shape.kind}
                onChange={(kind) => kind && change(place, { shape: convert(word.shape, kind, range) })}
              />
              {[...word.shape.points.entries()].map(([point, value]) => (
                <NumberField
                  key={point}
                  size="xs"
                  w={60}
                  aria-label={pointName(word, point)}
                  title={pointName(word, point)}
                  value={value}
                  onChange={(typed) => setPoint(word, place, point, typed)}
                />
              ))}
              <RemoveButton
                label={t("Remove {{name}}", { name: word.name })}
                disabled={words.length <= 2}
                onClick={() => onRemove(place)}
              />
            </Group>
          ))}
          <Button size="xs" variant="default" w="fit-content" disabled={words.length >= maxWords} onClick={onAdd}>
            {t("Add a word")}
          </Button>
        </>
      )}
    </Stack>
  );
}
