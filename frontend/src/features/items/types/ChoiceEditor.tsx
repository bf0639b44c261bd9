import { Box, Checkbox, Group, Radio } from "@mantine/core";
import { useId, useState } from "react";
import type { ItemMultiChoiceBody, ItemOption } from "@/api/schema";
import { SuggestDistractors } from "@/features/gapfill/ItemParts";
import { t } from "@/i18n";
import { RichTextInput } from "@/ui/RichTextInput";
import { type AnyBody, type EditorProps, typeEditor } from "./editor";
import { Detail, PartialCreditNote, Rows, Tick } from "./fields";

const blank: ItemOption = { text: "", correct: false };

export function Options<Body extends ItemMultiChoiceBody>({
  body,
  onChange,
  several,
}: EditorProps<Body> & { several?: boolean }) {
  const { options } = body;
  const name = useId();
  const [detailed, setDetailed] = useState(options.some((option) => option.feedback || option.credit !== undefined));
  const mark = (number: number, correct: boolean) =>
    onChange({
      ...body,
      options: options.map((option, place) =>
        place + 1 === number
          ? { ...option, correct, credit: undefined }
          : { ...option, correct: !!several && option.correct },
      ),
    });
  const Mark = several ? Checkbox : Radio;
  const credited = several ? body.partial === true : detailed;
  return (
    <>
      <Rows
        label={t("Options")}
        description={several ? t("Tick every right option.") : t("Mark the right option.")}
        add={t("Add an option")}
        rows={options}
        blank={blank}
        least={2}
        onChange={(changed) => onChange({ ...body, options: changed })}
        aside={
          <>
            {several && (
              <Tick
                label={t("Partial credit")}
                value={body.partial}
                onChange={(partial) => onChange({ ...body, partial })}
              />
            )}
            <Tick label={t("Credit and feedback by option")} value={detailed} onChange={setDetailed} />
            <Tick
              label={t("Shuffle")}
              value={!body.keep_order}
              onChange={(shuffle) => onChange({ ...body, keep_order: !shuffle })}
            />
          </>
        }
      >
        {({ row, number, set, line }) => (
          <Group gap="xs" wrap="nowrap" align="flex-start">
            <Mark
              mt={8}
              name={`${name}${number}`}
              aria-label={t("Option {{number}} is right", { number })}
              checked={row.correct}
              onChange={(event) => mark(number, event.currentTarget.checked)}
            />
            <Box flex={1} miw={0}>
              <RichTextInput
                label={t("Option {{number}}", { number })}
                value={row.text}
                onChange={(text) => set({ ...row, text })}
                {...line}
              />
              {detailed && (
                <Detail
                  row={row}
                  set={set}
                  name={t("option {{number}}", { number })}
                  credited={credited && (several || !row.correct)}
                />
              )}
            </Box>
          </Group>
        )}
      </Rows>
      {credited && <PartialCreditNote />}
    </>
  );
}

/** Keeps the options when the type changes. */
export function startOptions(from?: AnyBody): ItemMultiChoiceBody {
  const { options = [blank, blank, blank, blank], keep_order } = (from ?? {}) as Partial<ItemMultiChoiceBody>;
  return { options, keep_order };
}

function SingleChoice({ body, onChange }: EditorProps<ItemMultiChoiceBody>) {
  function add(word: string) {
    const option = { text: `<p>${new Option(word).innerHTML}</p>`, correct: false };
    const empty = body.options.findIndex(({ text, correct }) => text === "" && !correct);
    onChange({ ...body, options: empty < 0 ? [...body.options, option] : body.options.with(empty, option) });
  }
  return (
    <>
      <Options body={body} onChange={onChange} />
      <SuggestDistractors onPick={add} />
    </>
  );
}

export const choiceEditor = typeEditor<ItemMultiChoiceBody>(SingleChoice, startOptions);

export const multiChoiceEditor = typeEditor<ItemMultiChoiceBody>(
  (props) => <Options {...props} several />,
  startOptions,
);
