import { Checkbox, Stack, Text } from "@mantine/core";
import type { ItemMultiChoiceBody, ItemOption } from "@/api/schema";
import { editorOf } from "@/features/items/types";
import type { AnyBody, EditorProps } from "@/features/items/types/editor";
import { t } from "@/i18n";
import { Html } from "@/question/Html";

/** Changes an item's key. Options are only ticked, since their wording must stay as students saw it. */
export function KeyEditor({ type, body, onChange }: EditorProps<AnyBody> & { type: string }) {
  const { options } = body as Partial<ItemMultiChoiceBody>;
  if (!options) {
    return (
      <>
        <Text size="sm">{t("Change only what counts as right. What students saw must stay as it is.")}</Text>
        {editorOf(type).render({ body, onChange })}
      </>
    );
  }
  const several = type === "multi_choice";
  const isRight = ({ correct, credit }: ItemOption) => correct || (!several && credit === 1);
  const right = options.flatMap((option, place) => (isRight(option) ? [String(place)] : []));
  function tick(ticked: string[], all: ItemOption[]) {
    // Single choice has one correct option, so any other that is right gets full credit.
    const first = all.findIndex((_, place) => ticked.includes(String(place)));
    const changed = all.map((option, place) => {
      if (!ticked.includes(String(place)))
        return isRight(option) ? { ...option, correct: false, credit: undefined } : option;
      if (several) return option.correct ? option : { ...option, correct: true, credit: undefined };
      return { ...option, correct: place === first, credit: place === first ? undefined : 1 };
    });
    onChange({ ...(body as ItemMultiChoiceBody), options: changed });
  }
  return (
    <Checkbox.Group
      label={t("The right options")}
      description={several ? undefined : t("If you tick several, any of them earns full credit.")}
      value={right}
      onChange={(ticked) => tick(ticked, options)}
    >
      <Stack gap="xs" mt="xs">
        {options.map(({ text }, place) => (
          <Checkbox key={text} value={String(place)} label={<Html html={text} />} />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}
