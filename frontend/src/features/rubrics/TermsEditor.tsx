import { ActionIcon, Button, Checkbox, ColorSwatch, Group, Select, Stack, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconX } from "@tabler/icons-react";
import { useState } from "react";
import type { FuzzyShape, RubricTerm } from "@/api/schema";
import { t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { replaced } from "./edit";
import { NumberField } from "./NumberField";
import { convert, move, type Range } from "./shapes";
import { colourOf, pointName, TermChart } from "./TermChart";

const kinds: { value: FuzzyShape["kind"]; label: string }[] = [
  { value: "triangle", label: t("Triangle") },
  { value: "trapezoid", label: t("Trapezoid") },
  { value: "gaussian", label: t("Gaussian") },
];

export const maxTerms = 13;

export function RemoveButton({ label, disabled, onClick }: { label: string; disabled?: boolean; onClick(): void }) {
  return (
    <ActionIcon variant="subtle" color="gray" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      <IconX size={16} />
    </ActionIcon>
  );
}

interface Props<Term> {
  name: string;
  terms: Term[];
  range: Range;
  mark?: number;
  onChange(terms: Term[]): void;
  onAdd(): void;
  onRemove(place: number): void;
}

/** A chart of terms, and the same as a table of names and numbers. */
export function TermsEditor<Term extends RubricTerm>({
  name,
  terms,
  range,
  mark,
  onChange,
  onAdd,
  onRemove,
}: Props<Term>) {
  const [joined, setJoined] = useState(true);
  const [open, { toggle }] = useDisclosure();
  const label = t("The terms of {{name}}", { name });
  const change = (place: number, changes: Partial<RubricTerm>) =>
    onChange(replaced(terms, place, changes as Partial<Term>));
  const setPoint = ({ shape }: Term, term: number, point: number, value: number) =>
    shape.kind === "gaussian"
      ? change(term, { shape: { ...shape, points: shape.points.with(point, value) } })
      : onChange(move(terms, { term, point }, value, range, joined));
  const table = [
    [t("Term"), t("Shape"), t("Points")],
    ...terms.map(({ name, shape }) => [name, shape.kind, ...shape.points]),
  ];
  return (
    <Stack gap="xs">
      <TermChart label={label} terms={terms} range={range} mark={mark} joined={joined} onChange={onChange} />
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
          {terms.map((term, place) => (
            <Group key={term.id} gap={6}>
              <ColorSwatch color={colourOf(place, terms.length)} size={12} />
              <TextInput
                size="xs"
                w={130}
                dir="auto"
                aria-label={t("Term {{number}}", { number: place + 1 })}
                value={term.name}
                onChange={(event) => change(place, { name: event.currentTarget.value })}
              />
              <Select
                size="xs"
                w={110}
                aria-label={t("The shape of {{name}}", { name: term.name })}
                data={kinds}
                value={term.shape.kind}
                onChange={(kind) => kind && change(place, { shape: convert(term.shape, kind, range) })}
              />
              {[...term.shape.points.entries()].map(([point, value]) => (
                <NumberField
                  key={point}
                  size="xs"
                  w={60}
                  aria-label={pointName(term, point)}
                  title={pointName(term, point)}
                  value={value}
                  onChange={(typed) => setPoint(term, place, point, typed)}
                />
              ))}
              <RemoveButton
                label={t("Remove {{name}}", { name: term.name })}
                disabled={terms.length <= 2}
                onClick={() => onRemove(place)}
              />
            </Group>
          ))}
          <Button size="xs" variant="default" w="fit-content" disabled={terms.length >= maxTerms} onClick={onAdd}>
            {t("Add a term")}
          </Button>
        </>
      )}
    </Stack>
  );
}
