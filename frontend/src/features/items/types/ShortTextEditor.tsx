import { Checkbox, Group, Stack, Textarea } from "@mantine/core";
import type { ItemShortTextBody } from "@/api/schema";
import { t } from "@/i18n";
import { type EditorProps, typeEditor } from "./editor";

const strictness = [
  ["case_matters", t("Capitals matter")],
  ["spacing_matters", t("Spacing matters")],
  ["apostrophes_matter", t("Curly and straight apostrophes differ")],
] as const;

function ShortTextEditor({ body, onChange }: EditorProps<ItemShortTextBody>) {
  return (
    <Stack gap="xs">
      <Textarea
        label={t("Accepted answers")}
        description={t("One on each line. The first is shown as the right answer.")}
        rows={Math.max(2, body.accepted.length)}
        dir="auto"
        value={body.accepted.join("\n")}
        onChange={(event) => onChange({ ...body, accepted: event.currentTarget.value.split("\n") })}
      />
      <Group gap="md">
        {strictness.map(([field, label]) => (
          <Checkbox
            key={field}
            size="xs"
            label={label}
            checked={body[field] ?? false}
            onChange={(event) => onChange({ ...body, [field]: event.currentTarget.checked })}
          />
        ))}
      </Group>
    </Stack>
  );
}

export const shortTextEditor = typeEditor(ShortTextEditor, () => ({ accepted: [] }));
