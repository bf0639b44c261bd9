import { SimpleGrid } from "@mantine/core";
import type { ItemMatchBody, ItemOrderingBody } from "@/api/schema";
import { t } from "@/i18n";
import { RichTextInput } from "@/ui/RichTextInput";
import { type EditorProps, typeEditor } from "./editor";
import { PartialCreditNote, Rows, Tick } from "./fields";

const pair = { left: "", right: "" };

function MatchEditor({ body, onChange }: EditorProps<ItemMatchBody>) {
  return (
    <>
      <Rows
        label={t("Pairs")}
        description={t("Students see the left side in this order, and choose from the right side, shuffled.")}
        add={t("Add a pair")}
        rows={body.pairs}
        blank={pair}
        least={1}
        onChange={(pairs) => onChange({ ...body, pairs })}
        aside={
          <Tick
            label={t("Partial credit")}
            value={!body.all_or_nothing}
            onChange={(partial) => onChange({ ...body, all_or_nothing: !partial })}
          />
        }
      >
        {({ row, number, set, line }) => (
          <SimpleGrid cols={2} spacing="xs">
            <RichTextInput
              label={t("Left {{number}}", { number })}
              value={row.left}
              onChange={(left) => set({ ...row, left })}
              {...line}
            />
            <RichTextInput
              label={t("Right {{number}}", { number })}
              value={row.right}
              onChange={(right) => set({ ...row, right })}
              onEnter={line.onEnter}
            />
          </SimpleGrid>
        )}
      </Rows>
      {!body.all_or_nothing && <PartialCreditNote />}
      <Rows
        label={t("Extra options")}
        add={t("Add one that matches nothing")}
        rows={body.extras ?? []}
        blank=""
        least={0}
        onChange={(extras) => onChange({ ...body, extras })}
      >
        {({ row, number, set, line }) => (
          <RichTextInput label={t("Extra option {{number}}", { number })} value={row} onChange={set} {...line} />
        )}
      </Rows>
    </>
  );
}

function OrderingEditor({ body, onChange }: EditorProps<ItemOrderingBody>) {
  return (
    <>
      <Rows
        label={t("Steps")}
        description={t("Write them in the right order. Students get them shuffled.")}
        add={t("Add a step")}
        rows={body.steps}
        blank=""
        least={2}
        onChange={(steps) => onChange({ ...body, steps })}
        aside={
          <Tick
            label={t("Partial credit for each step in its place")}
            value={body.partial}
            onChange={(partial) => onChange({ ...body, partial })}
          />
        }
      >
        {({ row, number, set, line }) => (
          <RichTextInput label={t("Step {{number}}", { number })} value={row} onChange={set} {...line} />
        )}
      </Rows>
      {body.partial && <PartialCreditNote />}
    </>
  );
}

export const matchEditor = typeEditor(MatchEditor, () => ({ pairs: [pair, pair, pair] }));

export const orderingEditor = typeEditor(OrderingEditor, () => ({ steps: ["", "", ""] }));
