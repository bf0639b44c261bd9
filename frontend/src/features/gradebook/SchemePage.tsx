import {
  Alert,
  Button,
  Checkbox,
  CloseButton,
  Fieldset,
  Group,
  MultiSelect,
  NativeSelect,
  NumberInput,
  Radio,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { client } from "@/api/client";
import { byId } from "@/api/queries";
import type { GradebookColumn, MarkCategory, MarkGrade, MarkScheme } from "@/api/schema";
import { percent, t } from "@/i18n";
import { Page, Section } from "@/ui/Page";
import { useDraft } from "@/ui/useDraft";
import { draftOf } from "./ColumnForm";
import { useTermPage } from "./useTerm";

const scaleOf = (steps: string): MarkGrade[] =>
  steps.split(",").map((step) => ({ label: step.split(":")[0] ?? "", from: Number(step.split(":")[1]) }));

const presets: Record<string, MarkGrade[]> = {
  [t("A to F")]: scaleOf("A:90,B:80,C:70,D:60,F:0"),
  [t("A+ to F")]: scaleOf("A+:97,A:93,A-:90,B+:87,B:83,B-:80,C+:77,C:73,C-:70,D+:67,D:63,D-:60,F:0"),
  [t("1 to 6")]: scaleOf("1:92,2:81,3:67,4:50,5:30,6:0"),
  [t("Pass or fail")]: scaleOf(`${t("Pass")}:50,${t("Fail")}:0`),
  [t("Percentages only")]: [],
};

const replaced = <T,>(list: T[], index: number, change: Partial<T>) =>
  list.map((item, i) => (i === index ? { ...item, ...change } : item));

export function SchemePage() {
  const { grid, subtitle, back } = useTermPage();
  const { term, columns } = grid;
  const navigate = useNavigate();
  const homes: Record<number, number> = {};
  const draft = useDraft(`term-${term.id}`, { name: term.name, scheme: term.scheme, homes });
  const { name, scheme } = draft.value;
  const set = (change: Partial<MarkScheme>) => draft.set({ ...draft.value, scheme: { ...scheme, ...change } });
  const homeOf = (column: GradebookColumn) => {
    const id = draft.value.homes[column.id] ?? column.category_id;
    return scheme.categories.find((category) => category.id === id)?.id ?? 0;
  };
  const setMembers = (category: number, ids: string[]) => {
    const moved = columns.filter((column) => ids.includes(String(column.id)) !== (homeOf(column) === category));
    const changes = Object.fromEntries(moved.map((column) => [column.id, homeOf(column) === category ? 0 : category]));
    draft.set({ ...draft.value, homes: { ...draft.value.homes, ...changes } });
  };
  const save = useMutation({
    mutationFn: async () => {
      await client.PUT("/api/v1/terms/{id}", { ...byId(term.id), body: { name, scheme } });
      for (const column of columns.filter((c) => homeOf(c) !== c.category_id)) {
        const params = { path: { id: term.id, column_id: column.id } };
        await client.PUT("/api/v1/terms/{id}/columns/{column_id}", {
          params,
          body: { ...draftOf(column), category_id: homeOf(column) },
        });
      }
    },
    onSuccess: () => {
      draft.reset(draft.value);
      return navigate(back.link);
    },
  });
  const locked = !grid.editable || term.closed;
  const weights = scheme.categories.reduce((sum, { weight }) => sum + weight, 0);
  const addCategory = () => {
    const id = Math.max(0, ...[...scheme.categories, ...term.scheme.categories].map((category) => category.id)) + 1;
    set({ categories: [...scheme.categories, { id, name: "", weight: Math.max(100 - weights, 0) || 20 }] });
  };
  const homeless = columns.filter((column) => column.counts && homeOf(column) === 0);
  return (
    <Page
      title={t("Categories and scale")}
      subtitle={subtitle}
      back={back}
      actions={
        !locked && (
          <Button loading={save.isPending} onClick={() => save.mutate()}>
            {t("Save")}
          </Button>
        )
      }
    >
      {term.closed && <Alert color="yellow">{t("This term is closed. Reopen it to change how it is graded.")}</Alert>}
      <Fieldset variant="unstyled" disabled={locked}>
        <Stack gap="lg">
          <Section
            title={t("Categories")}
            hint={t(
              "Without any, all points are simply added up. Excused work is left out, and the rest is reweighted.",
            )}
            actions={
              <Button variant="default" onClick={addCategory}>
                {t("Add a category")}
              </Button>
            }
          >
            {scheme.categories.map((category, i) => (
              <CategoryFields
                key={category.id}
                category={category}
                share={weights > 0 ? category.weight / weights : 0}
                columns={columns}
                members={columns.filter((column) => homeOf(column) === category.id).map(({ id }) => String(id))}
                onChange={(change) => set({ categories: replaced(scheme.categories, i, change) })}
                onMembers={(ids) => setMembers(category.id, ids)}
                onRemove={() => set({ categories: scheme.categories.filter((other) => other !== category) })}
              />
            ))}
            {scheme.categories.length > 0 && homeless.length > 0 && (
              <Alert color="yellow" py="xs">
                {t("In no category, and so not in the total: {{names}}", {
                  names: homeless.map((c) => c.name).join(", "),
                })}
              </Alert>
            )}
          </Section>
          <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg" style={{ alignItems: "start" }}>
            <Section title={t("The total")}>
              <TextInput
                label={t("Name of the term")}
                value={name}
                onChange={(event) => draft.set({ ...draft.value, name: event.currentTarget.value })}
              />
              <Radio.Group
                label={t("Work without a mark")}
                value={scheme.gaps}
                onChange={(gaps) => set({ gaps: gaps as MarkScheme["gaps"] })}
              >
                <Stack gap="xs" mt={6}>
                  <Radio
                    value="undecided"
                    label={t("Not decided yet")}
                    description={t("It is left out, and the total is provisional.")}
                  />
                  <Radio
                    value="zero"
                    label={t("Blank and absent count as zero")}
                    description={t("Unmarked and incomplete work still keeps a total provisional.")}
                  />
                  <Radio value="left_out" label={t("Leave it out")} description={t("The total is final without it.")} />
                </Stack>
              </Radio.Group>
              <NativeSelect
                label={t("Rounding")}
                description={t("The total is rounded once, and the rounded total gets the grade.")}
                value={scheme.decimals}
                onChange={(event) => set({ decimals: Number(event.currentTarget.value) })}
                data={[t("Whole percentages"), t("One decimal"), t("Two decimals")].map((label, i) => ({
                  value: String(i),
                  label,
                }))}
              />
            </Section>
            <ScaleFields scale={scheme.scale} onChange={(scale) => set({ scale })} />
          </SimpleGrid>
        </Stack>
      </Fieldset>
    </Page>
  );
}

interface CategoryProps {
  category: MarkCategory;
  share: number;
  columns: GradebookColumn[];
  members: string[];
  onChange(change: Partial<MarkCategory>): void;
  onMembers(ids: string[]): void;
  onRemove(): void;
}

function CategoryFields({ category, share, columns, members, onChange, onMembers, onRemove }: CategoryProps) {
  return (
    <Fieldset aria-label={category.name || t("New category")} p="sm" bg="transparent">
      <Group align="flex-end" gap="sm">
        <TextInput
          label={t("Name")}
          flex={1}
          miw={140}
          dir="auto"
          value={category.name}
          onChange={(event) => onChange({ name: event.currentTarget.value })}
        />
        <NumberInput
          label={t("Weight")}
          w={80}
          min={0}
          value={category.weight}
          onChange={(weight) => onChange({ weight: Number(weight) })}
        />
        <Text size="sm" c="dimmed" w={110} pb={8}>
          {t("{{share}} of the total", { share: percent(share) })}
        </Text>
        <NumberInput
          label={t("Drop lowest")}
          w={100}
          min={0}
          allowDecimal={false}
          value={category.drop_lowest ?? 0}
          onChange={(count) => onChange({ drop_lowest: Number(count) })}
        />
        <Checkbox
          pb={8}
          label={t("Each column counts the same")}
          checked={category.evenly ?? false}
          onChange={(event) => onChange({ evenly: event.currentTarget.checked })}
        />
        <CloseButton mb={4} aria-label={t("Remove the category")} onClick={onRemove} />
      </Group>
      <MultiSelect
        mt="xs"
        aria-label={t("Columns")}
        placeholder={t("Add columns")}
        searchable
        hidePickedOptions
        data={columns.map(({ id, name }) => ({ value: String(id), label: name }))}
        value={members}
        onChange={onMembers}
      />
    </Fieldset>
  );
}

function ScaleFields({ scale, onChange }: { scale: MarkGrade[]; onChange(scale: MarkGrade[]): void }) {
  return (
    <Section
      title={t("Grade scale")}
      actions={
        <NativeSelect
          aria-label={t("Start from a common scale")}
          value=""
          data={[{ value: "", label: t("Common scales…") }, ...Object.keys(presets)]}
          onChange={(event) => onChange(presets[event.currentTarget.value] ?? scale)}
        />
      }
    >
      {scale.map((grade, i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: A grade has nothing else that lasts while it is typed.
        <Group key={i} gap="sm" wrap="nowrap">
          <TextInput
            aria-label={t("Grade")}
            flex={1}
            dir="auto"
            value={grade.label}
            onChange={(event) => onChange(replaced(scale, i, { label: event.currentTarget.value }))}
          />
          <Text size="sm">{t("from")}</Text>
          <NumberInput
            aria-label={t("Lowest percentage for {{grade}}", { grade: grade.label })}
            w={90}
            min={0}
            max={100}
            suffix="%"
            value={grade.from}
            onChange={(from) => onChange(replaced(scale, i, { from: Number(from) }))}
          />
          <CloseButton
            aria-label={t("Remove {{grade}}", { grade: grade.label })}
            onClick={() => onChange(scale.filter((other) => other !== grade))}
          />
        </Group>
      ))}
      <Button variant="default" w="fit-content" onClick={() => onChange([...scale, { label: "", from: 0 }])}>
        {t("Add a grade")}
      </Button>
    </Section>
  );
}
