import { Group, Stack, Textarea, TextInput } from "@mantine/core";
import type { ItemShortTextBody, ItemVariant } from "@/api/schema";
import { t } from "@/i18n";
import { type EditorProps, typeEditor } from "./editor";
import { Detail, PartialCreditNote, Rows, Tick } from "./fields";

const strictness = [
  ["case_matters", t("Capitals matter")],
  ["spacing_matters", t("Spacing matters")],
  ["apostrophes_matter", t("Curly and straight apostrophes differ")],
  ["wildcards", t("* stands for any text")],
] as const;

export function Strictness<Body extends Omit<ItemShortTextBody, "accepted">>({ body, onChange }: EditorProps<Body>) {
  return (
    <Group gap="sm">
      {strictness.map(([field, label]) => (
        <Tick
          key={field}
          label={label}
          value={body[field]}
          onChange={(value) => onChange({ ...body, [field]: value })}
        />
      ))}
    </Group>
  );
}

export function Lines({
  label,
  description,
  value,
  onChange,
}: {
  label: string;
  description?: string;
  value: string[];
  onChange(lines: string[]): void;
}) {
  return (
    <Textarea
      label={label}
      description={description}
      rows={Math.max(2, value.length)}
      dir="auto"
      value={value.join("\n")}
      onChange={(event) => onChange(event.currentTarget.value.split("\n"))}
    />
  );
}

interface VariantsProps {
  label: string;
  add: string;
  rows: ItemVariant[];
  onChange(rows: ItemVariant[]): void;
}

/** Typed answers, each with its own credit and feedback. */
export function Variants(props: VariantsProps) {
  return (
    <Rows {...props} blank={{ text: "", credit: 0 }} least={0}>
      {({ row, number, set }) => (
        <>
          <TextInput
            dir="auto"
            aria-label={`${props.label} ${number}`}
            value={row.text}
            onChange={(event) => set({ ...row, text: event.currentTarget.value })}
          />
          <Detail
            row={row}
            set={(changed) => set({ ...changed, credit: changed.credit ?? 0 })}
            name={`${props.label} ${number}`}
          />
        </>
      )}
    </Rows>
  );
}

function ShortTextEditor({ body, onChange }: EditorProps<ItemShortTextBody>) {
  return (
    <Stack gap="xs">
      <Lines
        label={t("Accepted answers")}
        description={t("One on each line. The first is shown as the right answer.")}
        value={body.accepted}
        onChange={(accepted) => onChange({ ...body, accepted })}
      />
      <Strictness body={body} onChange={onChange} />
      <Variants
        label={t("Other answers")}
        add={t("Add one with its own credit or feedback")}
        rows={body.others ?? []}
        onChange={(others) => onChange({ ...body, others })}
      />
      {body.others?.some(({ credit }) => credit > 0 && credit < 1) && <PartialCreditNote />}
    </Stack>
  );
}

export const shortTextEditor = typeEditor(ShortTextEditor, () => ({ accepted: [] }));
