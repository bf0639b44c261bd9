import { Button, Group, Image, Modal, Stack, TextInput } from "@mantine/core";
import type { Editor } from "@tiptap/react";
import { type FormEvent, type ReactNode, useState } from "react";
import { t } from "@/i18n";
import { Html } from "@/question/Html";
import { SoundInput } from "../SoundInput";

/** Something that is being inserted into the text, or changed in it. */
export type Insertion =
  { type: "image"; src: string; alt: string } | { type: "formula"; tex: string } | { type: "audio"; src?: string };

const titles = { image: t("Picture"), formula: t("Maths"), audio: t("Sound") };

export function InsertionDialog({ editor, start, close }: { editor: Editor; start: Insertion; close(): void }) {
  const [value, setValue] = useState(start);
  const { type, ...attrs } = value;
  function submit(event: FormEvent) {
    event.preventDefault();
    event.stopPropagation();
    close();
    editor.chain().focus().insertContent({ type, attrs }).run();
  }
  let fields: ReactNode;
  if (value.type === "image") {
    fields = (
      <>
        <Image src={value.src} alt={value.alt} mah={220} fit="contain" />
        <TextInput
          label={t("Description")}
          description={t(
            "Read aloud to students who cannot see the picture. Take care that it does not give the answer away.",
          )}
          required
          data-autofocus
          value={value.alt}
          onChange={(event) => setValue({ ...value, alt: event.currentTarget.value })}
        />
      </>
    );
  } else if (value.type === "formula") {
    fields = <FormulaFields tex={value.tex} onChange={(tex) => setValue({ ...value, tex })} />;
  } else {
    fields = <SoundInput value={value.src} onChange={(src) => setValue({ ...value, src })} />;
  }
  return (
    <Modal opened onClose={close} title={titles[type]} returnFocus={false} zIndex={250}>
      <form onSubmit={submit}>
        <Stack>
          {fields}
          <Group justify="flex-end">
            <Button variant="default" onClick={close}>
              {t("Cancel")}
            </Button>
            <Button type="submit" disabled={value.type === "formula" ? !value.tex.trim() : !value.src}>
              {t("Insert")}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

const templates = [
  [t("Fraction"), "\\dfrac{1}{2}"],
  [t("Power"), "x^{2}"],
  [t("Root"), "\\sqrt{2}"],
  ["×", "\\times "],
  ["÷", "\\div "],
  ["≤", "\\le "],
  ["π", "\\pi "],
] as const;

function FormulaFields({ tex, onChange }: { tex: string; onChange(tex: string): void }) {
  const escaped = tex.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return (
    <>
      <Group gap={4}>
        {templates.map(([label, snippet]) => (
          <Button key={snippet} size="xs" variant="default" onClick={() => onChange(tex + snippet)}>
            {label}
          </Button>
        ))}
      </Group>
      <TextInput
        label={t("Formula")}
        description={t("Press a button and change the numbers, or write TeX.")}
        data-autofocus
        value={tex}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
      {tex.trim() && <Html html={`\\(${escaped}\\)`} />}
    </>
  );
}
