import { Group, Radio } from "@mantine/core";
import type { ItemTrueFalseBody } from "@/api/schema";
import { t } from "@/i18n";
import { type EditorProps, typeEditor } from "./editor";

function TrueFalseEditor({ body, onChange }: EditorProps<ItemTrueFalseBody>) {
  return (
    <Radio.Group
      label={t("The statement is")}
      value={String(body.is_true)}
      onChange={(value) => onChange({ is_true: value === "true" })}
    >
      <Group mt={4}>
        <Radio value="true" label={t("True")} />
        <Radio value="false" label={t("False")} />
      </Group>
    </Radio.Group>
  );
}

export const trueFalseEditor = typeEditor(TrueFalseEditor, () => ({}));
