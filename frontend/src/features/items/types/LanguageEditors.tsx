import { Group, Input, NumberInput, Select, Text, TextInput } from "@mantine/core";
import { api } from "@/api/queries";
import type { ItemEssayBody, ItemListeningBody, ItemSpeakingBody } from "@/api/schema";
import { useCan } from "@/app/session";
import { t } from "@/i18n";
import { RichTextField } from "@/ui/RichTextInput";
import { SoundInput } from "@/ui/SoundInput";
import { Options, startOptions } from "./ChoiceEditor";
import { type EditorProps, typeEditor } from "./editor";
import { LanguageInput } from "./fields";
import { Lines } from "./ShortTextEditor";

function RubricInput<Body extends { rubric_id?: number }>({ body, onChange }: EditorProps<Body>) {
  const enabled = useCan()("rubrics.write");
  const rubrics =
    api.useQuery("get", "/api/v1/rubrics", { params: { query: { per_page: 500 } } }, { enabled }).data?.rows ?? [];
  return (
    <Select
      label={t("Marked")}
      searchable
      maw={320}
      data={[
        { value: "0", label: t("By hand") },
        ...rubrics.map(({ id, name }) => ({ value: String(id), label: t("With the rubric {{name}}", { name }) })),
      ]}
      placeholder={t("With a colleague’s rubric")}
      value={String(body.rubric_id ?? 0)}
      onChange={(id) => onChange({ ...body, rubric_id: Number(id) || undefined })}
    />
  );
}

function Note({ children }: { children: string }) {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  );
}

function EssayEditor({ body, onChange }: EditorProps<ItemEssayBody>) {
  return (
    <>
      <Group align="flex-start">
        <RubricInput body={body} onChange={onChange} />
        <NumberInput
          label={t("Words to aim for")}
          w={150}
          allowDecimal={false}
          allowNegative={false}
          value={body.words ?? ""}
          onChange={(words) => onChange({ ...body, words: Number(words) || undefined })}
        />
      </Group>
      <RichTextField
        label={t("Notes for the marker")}
        value={body.guidance ?? ""}
        onChange={(guidance) => onChange({ ...body, guidance })}
      />
      <Note>{t("A test asks its essays at the end. Their marks stand beside the result, and do not move it.")}</Note>
    </>
  );
}

function ListeningEditor({ body, onChange }: EditorProps<ItemListeningBody>) {
  return (
    <>
      <Input.Wrapper label={t("What the student hears")} labelElement="div">
        <SoundInput value={body.audio} onChange={(audio) => onChange({ ...body, audio })} />
      </Input.Wrapper>
      <Group align="flex-start" grow>
        <TextInput
          label={t("The word, as text")}
          dir="auto"
          value={body.say ?? ""}
          onChange={(event) => onChange({ ...body, say: event.currentTarget.value })}
        />
        <LanguageInput value={body.lang} onChange={(lang) => onChange({ ...body, lang })} />
      </Group>
      <Note>
        {t(
          "Without a recording, the device’s own voice reads the text, and the item is used only in practice. Paste or drop a picture into each option.",
        )}
      </Note>
      <Options body={body} onChange={onChange} />
    </>
  );
}

function SpeakingEditor({ body, onChange }: EditorProps<ItemSpeakingBody>) {
  return (
    <>
      <Lines
        label={t("Accepted words")}
        description={t("One on each line. Put the picture in the question.")}
        value={body.accepted}
        onChange={(accepted) => onChange({ ...body, accepted })}
      />
      <Group align="flex-start">
        <LanguageInput value={body.lang} onChange={(lang) => onChange({ ...body, lang })} />
        <RubricInput body={body} onChange={onChange} />
      </Group>
      <Note>
        {t(
          "If the device recognises one of the words, the answer is right at once. Otherwise you get the recording to mark. Without a microphone, the item does not count.",
        )}
      </Note>
    </>
  );
}

export const essayEditor = typeEditor(EssayEditor, () => ({}));

export const listeningEditor = typeEditor(ListeningEditor, (from) => ({ ...startOptions(from), lang: "en-GB" }));

export const speakingEditor = typeEditor(SpeakingEditor, () => ({ accepted: [], lang: "en-GB" }));

export const textEditor = typeEditor(
  () => (
    <Note>
      {t(
        "A text asks nothing, so no adaptive test shows it. To put a text before some questions, give them a passage.",
      )}
    </Note>
  ),
  () => ({}),
);
