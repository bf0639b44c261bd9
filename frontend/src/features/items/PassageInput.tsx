import { Button, Group, Paper, Select, Stack, TextInput } from "@mantine/core";
import { api } from "@/api/queries";
import type { ItemPassage } from "@/api/schema";
import { t } from "@/i18n";
import { plainText } from "@/question/Html";
import { RichTextField } from "@/ui/RichTextInput";

interface Props {
  bankId: number;
  value?: ItemPassage;
  onChange(passage?: ItemPassage): void;
}

// randomUUID needs HTTPS, which a classroom's server may not have.
const newKey = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");

export function PassagePicker({ bankId, value, onChange }: Props) {
  const passages =
    api.useQuery("get", "/api/v1/banks/{id}/passages", { params: { path: { id: bankId }, query: { per_page: 200 } } })
      .data ?? [];
  const unsaved = value && !passages.some(({ key }) => key === value.key);
  return (
    <Select
      label={t("Passage")}
      data={[
        { value: "", label: t("None") },
        { value: unsaved ? value.key : "+", label: t("A new passage") },
        ...passages.map(({ key, title, text }) => ({ value: key, label: title || plainText(text).slice(0, 50) })),
      ]}
      value={value?.key ?? ""}
      onChange={(key) =>
        onChange(key === "+" ? { key: newKey(), title: "", text: "" } : passages.find((passage) => passage.key === key))
      }
    />
  );
}

export function PassageInput({ value, onChange }: { value: ItemPassage; onChange(passage?: ItemPassage): void }) {
  return (
    <Paper p="sm" bg="var(--page)">
      <Stack gap="xs">
        <Group align="flex-end">
          <TextInput
            flex={1}
            label={t("Title of the passage")}
            dir="auto"
            value={value.title}
            onChange={(event) => onChange({ ...value, title: event.currentTarget.value })}
          />
          <Button variant="subtle" onClick={() => onChange(undefined)}>
            {t("Remove from this item")}
          </Button>
        </Group>
        <RichTextField
          label={t("Text of the passage")}
          description={t("A change here reaches every item on this passage. A test asks them one after another.")}
          value={value.text}
          onChange={(text) => onChange({ ...value, text })}
        />
      </Stack>
    </Paper>
  );
}
