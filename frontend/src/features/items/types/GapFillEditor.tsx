import { Button, Group, NumberInput, Paper, SegmentedControl, Stack, Text } from "@mantine/core";
import type { Editor } from "@tiptap/react";
import { type ReactNode, useRef, useState } from "react";
import type { ItemGap, ItemGapFillBody } from "@/api/schema";
import { SuggestDistractors } from "@/features/gapfill/ItemParts";
import { t } from "@/i18n";
import { RichTextField } from "@/ui/RichTextInput";
import { type EditorProps, typeEditor } from "./editor";
import { PartialCreditNote, Tick } from "./fields";
import { Intervals } from "./NumericEditor";
import { Lines, Strictness, Variants } from "./ShortTextEditor";

const kinds = [
  { value: "typed", label: t("Typed") },
  { value: "select", label: t("Drop-down") },
  { value: "bank", label: t("Word bank") },
  { value: "number", label: t("Number") },
] as const;

function GapFillEditor({ body, onChange }: EditorProps<ItemGapFillBody>) {
  // The gap that the next change of the text brings with it.
  const making = useRef<ItemGap>(undefined);
  function makeGap(editor: Editor) {
    const { from, to } = editor.state.selection;
    const selected = editor.state.doc.textBetween(from, to);
    const kind = body.gaps.at(-1)?.kind === "bank" ? "bank" : "typed";
    making.current = { kind, answers: [{ text: selected.trim(), credit: 1 }] };
    // A double click also selects the space after a word.
    editor.view.dispatch(editor.state.tr.insertText(`[[${body.gaps.length + 1}]]${selected.endsWith(" ") ? " " : ""}`));
    editor.view.focus();
  }
  function setText(text: string) {
    onChange({ ...body, text, gaps: making.current ? [...body.gaps, making.current] : body.gaps });
    making.current = undefined;
  }
  const inUse = body.gaps.flatMap((gap, place) => (body.text.includes(`[[${place + 1}]]`) ? [{ gap, place }] : []));
  return (
    <Stack gap="xs">
      <RichTextField
        label={t("Text with gaps")}
        description={t("Write the whole text. Then select a word, and make it a gap.")}
        value={body.text}
        onChange={setText}
      >
        {(editor) => (
          <Group mt={6} justify="space-between">
            <Button size="xs" variant="light" onClick={() => makeGap(editor)}>
              {t("Make the selection a gap")}
            </Button>
            <Tick
              label={t("Partial credit")}
              value={!body.all_or_nothing}
              onChange={(partial) => onChange({ ...body, all_or_nothing: !partial })}
            />
          </Group>
        )}
      </RichTextField>
      {inUse.map(({ gap, place }) => (
        <Gap
          key={place}
          number={place + 1}
          body={gap}
          onChange={(changed) => onChange({ ...body, gaps: body.gaps.with(place, changed) })}
        >
          {(gap.kind === "select" || gap.kind === "bank") && (
            <SuggestDistractors
              gap={body.text.slice(0, body.text.indexOf(`[[${place + 1}]]`)).match(/\[\[\d+\]\]/g)?.length}
              onPick={(text) =>
                onChange(
                  gap.kind === "bank"
                    ? { ...body, extras: [...(body.extras ?? []).filter(Boolean), text] }
                    : {
                        ...body,
                        gaps: body.gaps.with(place, { ...gap, answers: [...(gap.answers ?? []), { text, credit: 0 }] }),
                      },
                )
              }
            />
          )}
        </Gap>
      ))}
      {inUse.some(({ gap }) => gap.kind === "bank") && (
        <Lines
          label={t("Extra words in the bank")}
          value={body.extras ?? []}
          onChange={(extras) => onChange({ ...body, extras })}
        />
      )}
      {inUse.length > 1 && !body.all_or_nothing && <PartialCreditNote />}
    </Stack>
  );
}

function Gap({
  number,
  body: gap,
  onChange,
  children,
}: EditorProps<ItemGap> & { number: number; children: ReactNode }) {
  const { kind, answers = [] } = gap;
  const [detailed, setDetailed] = useState(
    answers.some(({ credit, feedback }) => feedback || (credit > 0 && credit < 1)),
  );
  const worth = (credit: number) => answers.filter((answer) => answer.credit === credit).map(({ text }) => text);
  const setWorth = (credit: number) => (texts: string[]) => {
    const changed = texts.map((text) => ({ ...answers.find((answer) => answer.text === text), text, credit }));
    onChange({
      ...gap,
      answers: [...changed, ...answers.filter((answer) => answer.credit !== credit)].sort(
        (a, b) => b.credit - a.credit,
      ),
    });
  };
  const guessed = Number.parseFloat(answers[0]?.text.replace(",", ".") ?? "");
  const name = t("Gap {{number}}", { number });
  return (
    <Paper p="xs" role="group" aria-label={name}>
      <Stack gap={6}>
        <Group gap="xs">
          <Text size="sm" fw={650} me="auto">
            {`[[${number}]]`}
          </Text>
          <SegmentedControl
            size="xs"
            aria-label={t("Kind of gap")}
            data={[...kinds]}
            value={kind}
            onChange={(changed) =>
              onChange({
                ...gap,
                kind: changed,
                numbers: gap.numbers ?? [{ value: Number.isNaN(guessed) ? undefined : guessed, credit: 1 }],
              })
            }
          />
          <Tick label={t("More")} value={detailed} onChange={setDetailed} />
        </Group>
        {kind === "number" && (
          <Intervals
            label={t("Answer")}
            rows={gap.numbers ?? []}
            onChange={(numbers) => onChange({ ...gap, numbers })}
          />
        )}
        {kind !== "number" && detailed && (
          <Variants
            label={t("Answer")}
            add={t("Add another")}
            rows={answers}
            onChange={(changed) => onChange({ ...gap, answers: changed })}
          />
        )}
        {kind !== "number" && !detailed && (
          <Group grow align="flex-start" gap="xs">
            <Lines label={t("Right answers")} value={worth(1)} onChange={setWorth(1)} />
            {kind === "select" && <Lines label={t("Wrong options")} value={worth(0)} onChange={setWorth(0)} />}
          </Group>
        )}
        {children}
        {detailed && kind === "typed" && <Strictness body={gap} onChange={onChange} />}
        {detailed && (
          <NumberInput
            size="xs"
            w={90}
            label={t("Weight")}
            min={0.1}
            value={gap.weight ?? 1}
            onChange={(weight) => onChange({ ...gap, weight: Number(weight) || undefined })}
          />
        )}
      </Stack>
    </Paper>
  );
}

export const gapFillEditor = typeEditor(GapFillEditor, () => ({ text: "", gaps: [] }));
