import {
  Button,
  Checkbox,
  CloseButton,
  Fieldset,
  Group,
  MultiSelect,
  NativeSelect,
  NumberInput,
  Text,
  TextInput,
} from "@mantine/core";
import type { GradebookColumn, MarkCategory, MarkGrade } from "@/api/schema";
import { percent, t } from "@/i18n";
import { Section } from "@/ui/Page";

const scaleOf = (steps: string): MarkGrade[] =>
  steps.split(",").map((step) => ({ label: step.split(":")[0] ?? "", from: Number(step.split(":")[1]) }));

const presets: Record<string, MarkGrade[]> = {
  [t("A to F")]: scaleOf("A:90,B:80,C:70,D:60,F:0"),
  [t("A+ to F")]: scaleOf("A+:97,A:93,A-:90,B+:87,B:83,B-:80,C+:77,C:73,C-:70,D+:67,D:63,D-:60,F:0"),
  [t("1 to 6")]: scaleOf("1:92,2:81,3:67,4:50,5:30,6:0"),
  [t("Pass or fail")]: scaleOf(`${t("Pass")}:50,${t("Fail")}:0`),
  [t("Percentages only")]: [],
};

export const replaced = <T,>(list: T[], index: number, change: Partial<T>) =>
  list.map((item, i) => (i === index ? { ...item, ...change } : item));

interface CategoryProps {
  category: MarkCategory;
  share: number;
  columns: GradebookColumn[];
  members: string[];
  onChange(change: Partial<MarkCategory>): void;
  onMembers(ids: string[]): void;
  onRemove(): void;
}

export function CategoryFields({ category, share, columns, members, onChange, onMembers, onRemove }: CategoryProps) {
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

export function ScaleFields({ scale, onChange }: { scale: MarkGrade[]; onChange(scale: MarkGrade[]): void }) {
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
