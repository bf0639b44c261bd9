import { Group, Radio, SimpleGrid } from "@mantine/core";
import type { ItemTrueFalseBody } from "@/api/schema";
import { t } from "@/i18n";
import { RichTextField } from "@/ui/RichTextInput";
import { type EditorProps, typeEditor } from "./editor";

function TrueFalseEditor({ body, onChange }: EditorProps<ItemTrueFalseBody>) {
  return (
    <>
      <Radio.Group
        label={t("The statement is")}
        value={String(body.is_true)}
        onChange={(value) => onChange({ ...body, is_true: value === "true" })}
      >
        <Group mt={4}>
          <Radio value="true" label={t("True")} />
          <Radio value="false" label={t("False")} />
        </Group>
      </Radio.Group>
      <SimpleGrid cols={2}>
        <RichTextField
          label={t("Feedback on “true”")}
          value={body.if_true ?? ""}
          onChange={(if_true) => onChange({ ...body, if_true })}
          onEnter={() => {}}
        />
        <RichTextField
          label={t("Feedback on “false”")}
          value={body.if_false ?? ""}
          onChange={(if_false) => onChange({ ...body, if_false })}
          onEnter={() => {}}
        />
      </SimpleGrid>
    </>
  );
}

export const trueFalseEditor = typeEditor(TrueFalseEditor, () => ({}));
