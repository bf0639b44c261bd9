import { ActionIcon, Box, Button, Checkbox, Group, Input, NumberInput, Select, Stack } from "@mantine/core";
import { IconPlus, IconX } from "@tabler/icons-react";
import { type ReactNode, useRef, useState } from "react";
import { t } from "@/i18n";
import { locale } from "@/i18n/language";
import { RichTextInput } from "@/ui/RichTextInput";

/** What a row is given to edit itself. */
export interface RowProps<Row> {
  row: Row;
  number: number;
  set(row: Row): void;
  /** For the row's first RichTextInput: Enter goes on to the next box, or adds a row. */
  line: { onEnter(): void; autoFocus: boolean };
}

interface RowsProps<Row> {
  label: string;
  description?: string;
  add: string;
  rows: Row[];
  blank: Row;
  least: number;
  onChange(rows: Row[]): void;
  /** Shown beside the button that adds a row. */
  aside?: ReactNode;
  children(props: RowProps<Row>): ReactNode;
}

/** A list of options, pairs or answers that can grow and shrink. */
export function Rows<Row>({ label, description, add, rows, blank, least, onChange, aside, children }: RowsProps<Row>) {
  const list = useRef<HTMLDivElement>(null);
  const [added, setAdded] = useState<number>();
  function append() {
    setAdded(rows.length);
    onChange([...rows, blank]);
  }
  function onEnter() {
    const boxes = [...(list.current?.querySelectorAll<HTMLElement>("[role=textbox]") ?? [])];
    const next = boxes[boxes.indexOf(document.activeElement as HTMLElement) + 1];
    if (next) next.focus();
    else append();
  }
  return (
    <Stack gap={6} ref={list} role="group" aria-label={label}>
      <div>
        <Input.Label labelElement="div">{label}</Input.Label>
        {description && <Input.Description>{description}</Input.Description>}
      </div>
      {rows.map((row, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row's place is its identity.
        <Group key={place} gap="xs" wrap="nowrap" align="flex-start">
          <Box flex={1} miw={0}>
            {children({
              row,
              number: place + 1,
              set: (changed) => onChange(rows.with(place, changed)),
              line: { onEnter, autoFocus: place === added },
            })}
          </Box>
          <ActionIcon
            variant="subtle"
            color="gray"
            mt={4}
            disabled={rows.length <= least}
            aria-label={t("{{label}}: remove number {{number}}", { label, number: place + 1 })}
            onClick={() => onChange(rows.toSpliced(place, 1))}
          >
            <IconX size={16} />
          </ActionIcon>
        </Group>
      ))}
      <Group gap="sm">
        <Button variant="subtle" size="compact-sm" me="auto" leftSection={<IconPlus size={14} />} onClick={append}>
          {add}
        </Button>
        {aside}
      </Group>
    </Stack>
  );
}

export function Tick({ label, value, onChange }: { label: string; value?: boolean; onChange(value: boolean): void }) {
  return (
    <Checkbox
      size="xs"
      label={label}
      checked={value ?? false}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}

interface Credited {
  credit?: number;
  feedback?: string;
}

/** The credit and the feedback of one option or answer. */
export function Detail<Row extends Credited>({
  row,
  set,
  name,
  credited = true,
}: {
  row: Row;
  set(row: Row): void;
  name: string;
  credited?: boolean;
}) {
  return (
    <Group gap="xs" wrap="nowrap" mt={4} mb={6}>
      {credited && (
        <NumberInput
          w={76}
          suffix="%"
          min={-100}
          max={100}
          decimalScale={2}
          aria-label={t("Credit for {{name}}", { name })}
          placeholder={t("Credit")}
          value={row.credit === undefined ? "" : Math.round(row.credit * 1e4) / 100}
          onValueChange={({ floatValue }, { source }) =>
            source !== "prop" && set({ ...row, credit: floatValue === undefined ? undefined : floatValue / 100 })
          }
        />
      )}
      <Input.Description aria-hidden>{t("Feedback")}</Input.Description>
      <Box flex={1} miw={0}>
        <RichTextInput
          label={t("Feedback on {{name}}", { name })}
          value={row.feedback ?? ""}
          onChange={(feedback) => set({ ...row, feedback })}
          onEnter={() => {}}
        />
      </Box>
    </Group>
  );
}

export function PartialCreditNote() {
  return (
    <Input.Description>
      {t(
        "An ability test counts partial credit. A diagnostic test and practice count only full credit as knowing the concept.",
      )}
    </Input.Description>
  );
}

const languages =
  "en-GB en-US es-ES es-MX fr-FR de-DE it-IT pt-PT pt-BR nl-NL pl-PL ru-RU uk-UA tr-TR ar-SA hi-IN zh-CN ja-JP ko-KR".split(
    " ",
  );

export function LanguageInput({ value, onChange }: { value: string; onChange(lang: string): void }) {
  const names = new Intl.DisplayNames(locale, { type: "language" });
  const data = [...new Set([value, ...languages])].map((lang) => ({ value: lang, label: names.of(lang) ?? lang }));
  return (
    <Select
      label={t("Language")}
      searchable
      maw={260}
      data={data}
      value={value}
      onChange={(lang) => lang && onChange(lang)}
    />
  );
}
