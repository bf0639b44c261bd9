import { Group, NativeSelect, NumberInput, TextInput } from "@mantine/core";
import { useState } from "react";
import type { ItemInterval, ItemNumericBody } from "@/api/schema";
import { t } from "@/i18n";
import { type EditorProps, typeEditor } from "./editor";
import { Detail, PartialCreditNote, Rows, Tick } from "./fields";

function Figure({ label, value, onChange }: { label: string; value?: number; onChange(value?: number): void }) {
  return (
    <NumberInput
      flex={1}
      aria-label={label}
      value={value ?? ""}
      onValueChange={({ floatValue }, { source }) => source !== "prop" && onChange(floatValue)}
    />
  );
}

export function Intervals({
  label,
  rows,
  onChange,
}: {
  label: string;
  rows: ItemInterval[];
  onChange(rows: ItemInterval[]): void;
}) {
  const [detailed, setDetailed] = useState(rows.some(({ credit, feedback }) => credit < 1 || feedback));
  return (
    <>
      <Rows
        label={label}
        add={t("Add another")}
        rows={rows}
        blank={{ credit: 1 }}
        least={1}
        onChange={onChange}
        aside={<Tick label={t("Credit and feedback by answer")} value={detailed} onChange={setDetailed} />}
      >
        {({ row, number, set }) => {
          const name = `${label} ${number}`;
          const range = row.to !== undefined;
          return (
            <>
              <Group gap="xs" wrap="nowrap">
                <Figure label={name} value={row.value} onChange={(value) => set({ ...row, value })} />
                <NativeSelect
                  aria-label={t("Tolerance or range of {{name}}", { name })}
                  value={range ? "range" : "tolerance"}
                  onChange={() => set({ ...row, tolerance: undefined, to: range ? undefined : (row.value ?? 0) })}
                  data={[
                    { value: "tolerance", label: t("give or take") },
                    { value: "range", label: t("up to") },
                  ]}
                />
                {range ? (
                  <Figure
                    label={t("Upper end of {{name}}", { name })}
                    value={row.to}
                    onChange={(to) => set({ ...row, to: to ?? row.to })}
                  />
                ) : (
                  <Figure
                    label={t("Tolerance of {{name}}", { name })}
                    value={row.tolerance}
                    onChange={(tolerance) => set({ ...row, tolerance })}
                  />
                )}
              </Group>
              {detailed && (
                <Detail row={row} set={(changed) => set({ ...changed, credit: changed.credit ?? 0 })} name={name} />
              )}
            </>
          );
        }}
      </Rows>
      {detailed && <PartialCreditNote />}
    </>
  );
}

function NumericEditor({ body, onChange }: EditorProps<ItemNumericBody>) {
  return (
    <>
      <Intervals label={t("Answer")} rows={body.answers} onChange={(answers) => onChange({ ...body, answers })} />
      <TextInput
        label={t("Unit")}
        description={t("Optional. Students may type 2.5, 2,5 or 5/2.")}
        maw={320}
        value={body.unit ?? ""}
        onChange={(event) => onChange({ ...body, unit: event.currentTarget.value })}
      />
    </>
  );
}

export const numericEditor = typeEditor(NumericEditor, () => ({ answers: [{ credit: 1 }] }));
