import { Button, Checkbox, Group, NativeSelect, Pagination, Stack, Text } from "@mantine/core";
import { useState } from "react";
import type { ImporterPreviewColumn, LayoutChoice, LayoutColumnChoice } from "@/api/schema";
import { t } from "@/i18n";
import { Section } from "@/ui/Page";
import { LateInput } from "./LateInput";
import classes from "./Sheets.module.css";
import type { StepProps } from "./upload";

type Role = ImporterPreviewColumn["role"];

const who = {
  name: t("Name"),
  first_name: t("First name"),
  last_name: t("Last name"),
  id: t("ID"),
  email: t("E-mail"),
};
const unused = { total: t("Skip: a total"), personal: t("Skip: personal"), ignored: t("Skip") };
const ofPeople = { username: t("Username"), class: t("Class"), department: t("Department"), role: t("Role") };
const targets = { new: t("New column"), existing: t("Existing column"), computed: t("Computed; skipped") };

const perPage = 60;

/** The sheet as it is in the file, with what each row and column is taken for. */
export function SheetStep({ preview, choices, choose, ofMarks, existing }: StepProps & { existing: string[] }) {
  const [page, setPage] = useState(1);
  const layout = choices.layout ?? {};
  const set = (change: LayoutChoice) => choose({ layout: { ...layout, ...change } });
  const setColumn = (letter: string, change: LayoutColumnChoice) =>
    set({ columns: { ...layout.columns, [letter]: { ...layout.columns?.[letter], ...change } } });
  // Rows and cells are named by their place, which a new sheet or direction changes.
  const restart = { layout: {}, people: {}, cells: {} };
  const roles: Partial<Record<Role, string>> = { ...who, ...(ofMarks ? { marks: t("Marks") } : ofPeople), ...unused };
  const roleOf = (column: ImporterPreviewColumn) => {
    const role = layout.columns?.[column.letter]?.role ?? column.role;
    return role in roles ? role : "ignored";
  };
  const pages = Math.ceil(preview.columns.length / perPage);
  const first = (Math.min(page, pages) - 1) * perPage;
  const columns = preview.columns.slice(first, first + perPage);
  const lastTotal =
    ofMarks &&
    !preview.columns.some(({ uncounted }) => uncounted) &&
    preview.columns.findLast((column) => roleOf(column) === "total");
  const assumed = preview.columns.filter((column) => column.target === "new" && column.max_assumed).length;
  return (
    <Section
      title={t("The sheet")}
      hint={[
        t("Check what each column is taken for. Skipped columns are not stored."),
        assumed > 0 && t("Where the file states no maximum, it is a guess, marked “?”."),
        preview.widened && t("The file has a row for each mark; here it has one for each student."),
        preview.remembered && t("Your choices for an earlier file like this are applied."),
      ]
        .filter(Boolean)
        .join(" ")}
    >
      <Group align="flex-end">
        {preview.sheets.length > 1 && (
          <NativeSelect
            label={t("Sheet")}
            value={choices.sheet ?? preview.sheet}
            data={preview.sheets.map(({ name, has_table }, i) => ({
              value: String(i),
              label: has_table ? name : t("{{name}} (no table found)", { name }),
            }))}
            onChange={(event) => choose({ ...restart, sheet: Number(event.currentTarget.value) })}
          />
        )}
        <LateInput
          label={t("Header row")}
          w={100}
          inputMode="numeric"
          placeholder={t("None")}
          value={preview.header_row ? String(preview.header_row) : ""}
          onDone={(text) => set({ header_row: Math.max(Math.trunc(Number(text)) || 0, 0) })}
        />
        {ofMarks ? (
          <Checkbox
            pb={8}
            label={t("Students are in columns")}
            checked={layout.transposed ?? preview.transposed}
            onChange={(event) => choose({ ...restart, layout: { transposed: event.currentTarget.checked } })}
          />
        ) : (
          <NativeSelect
            label={t("Role, where the file names none")}
            value={choices.role ?? "Student"}
            data={preview.roles}
            onChange={(event) => choose({ role: event.currentTarget.value, people: {} })}
          />
        )}
        {pages > 1 && (
          <Group gap="xs" ms="auto">
            <Text size="sm">{t("More columns")}</Text>
            <Pagination size="sm" withControls={false} total={pages} value={page} onChange={setPage} />
          </Group>
        )}
      </Group>
      {lastTotal && (
        <Group gap="xs">
          <Text size="sm">
            {t("“{{name}}” is a total, so it is skipped. Keep it if you want to learn a rubric from it.", {
              name: lastTotal.heading,
            })}
          </Text>
          <Button
            size="xs"
            variant="default"
            onClick={() => setColumn(lastTotal.letter, { role: "marks", uncounted: true })}
          >
            {t("Keep it")}
          </Button>
        </Group>
      )}
      <datalist id="existing-columns">
        {[...new Set(existing)].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <div className={classes.frame}>
        <table className={classes.sheet} aria-label={t("The sheet")}>
          <thead>
            <tr>
              <th scope="col">{t("Import")}</th>
              {columns.map((column) => (
                <th key={column.letter} scope="col">
                  <Stack gap={4}>
                    <NativeSelect
                      size="xs"
                      aria-label={t("Column {{letter}} holds", { letter: column.letter })}
                      leftSection={<Text size="xs">{column.letter}</Text>}
                      value={roleOf(column)}
                      data={Object.entries(roles).map(([value, label]) => ({ value, label }))}
                      onChange={(event) => setColumn(column.letter, { role: event.currentTarget.value as Role })}
                    />
                    {column.target && (
                      <MarkFields column={column} onChange={(change) => setColumn(column.letter, change)} />
                    )}
                  </Stack>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {preview.rows.map(({ row, is_person, cells }) => (
              <tr key={row}>
                <th scope="row">
                  {row > preview.header_row ? (
                    <Checkbox
                      size="xs"
                      py={3}
                      label={row}
                      aria-label={t("Import row {{row}}", { row })}
                      checked={layout.rows?.[row] ?? is_person}
                      onChange={(event) => set({ rows: { ...layout.rows, [row]: event.currentTarget.checked } })}
                    />
                  ) : (
                    <Text size="xs" ps={28}>
                      {row}
                    </Text>
                  )}
                </th>
                {columns.map((column) => {
                  const role = roleOf(column);
                  const use = !is_person || role in unused ? "none" : role === "marks" ? "mark" : "person";
                  return (
                    <td key={column.letter} dir="auto" data-use={row === preview.header_row ? "heading" : use}>
                      {cells[column.index]}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {preview.people.length > preview.rows.length && (
        <Text size="xs" c="dimmed">
          {t("The first and the last rows are shown.")}
        </Text>
      )}
    </Section>
  );
}

function MarkFields({
  column,
  onChange,
}: {
  column: ImporterPreviewColumn;
  onChange(change: LayoutColumnChoice): void;
}) {
  const { letter, name, max_points, max_assumed, target, uncounted } = column;
  return (
    <>
      <LateInput
        size="xs"
        dir="auto"
        list="existing-columns"
        aria-label={t("Name for column {{letter}}", { letter })}
        value={name}
        onDone={(typed) => onChange({ name: typed })}
      />
      <LateInput
        size="xs"
        inputMode="decimal"
        aria-label={t("Maximum for column {{letter}}", { letter })}
        leftSection={<Text size="xs">{t("out of")}</Text>}
        leftSectionWidth={48}
        rightSection={
          max_assumed && (
            <Text fw={700} size="sm" c="var(--unsure-ink)">
              {t("?")}
            </Text>
          )
        }
        value={String(max_points)}
        onDone={(typed) => onChange({ max_points: Math.min(Math.max(Number(typed.replace(",", ".")) || 0, 0), 1e6) })}
      />
      <Text size="xs" c="dimmed">
        {target && targets[target]}
      </Text>
      {uncounted && target === "new" && (
        <Checkbox
          size="xs"
          label={t("Counts towards the total")}
          checked={false}
          onChange={() => onChange({ uncounted: false })}
        />
      )}
    </>
  );
}
