import { ActionIcon, Box, Button, Checkbox, Group, Input, Radio, Stack } from "@mantine/core";
import { IconPlus, IconX } from "@tabler/icons-react";
import { useId, useRef, useState } from "react";
import type { ItemChoiceBody, ItemOption } from "@/api/schema";
import { t } from "@/i18n";
import { RichTextInput } from "@/ui/RichTextInput";
import { type AnyBody, type EditorProps, typeEditor } from "./editor";

const blank: ItemOption = { text: "", correct: false };
const maxOptions = 26;

function Options({ body, onChange, several }: EditorProps<ItemChoiceBody> & { several: boolean }) {
  const { options } = body;
  const name = useId();
  const list = useRef<HTMLDivElement>(null);
  const [added, setAdded] = useState<number>();
  const set = (changed: ItemOption[]) => onChange({ ...body, options: changed });
  const mark = (place: number, correct: boolean) =>
    set(
      options.map((option, other) => ({ ...option, correct: other === place ? correct : several && option.correct })),
    );
  function add() {
    if (options.length >= maxOptions) return;
    setAdded(options.length);
    set([...options, blank]);
  }
  function goPast(place: number) {
    const next = list.current?.querySelectorAll<HTMLElement>("[role=textbox]")[place + 1];
    if (next) next.focus();
    else add();
  }
  const Mark = several ? Checkbox : Radio;
  return (
    <Stack gap={6} ref={list} role="group" aria-label={t("Options")}>
      <div>
        <Input.Label labelElement="div">{t("Options")}</Input.Label>
        <Input.Description>
          {several ? t("Tick every right option. A student must pick exactly these.") : t("Mark the right option.")}
        </Input.Description>
      </div>
      {options.map((option, place) => {
        const number = place + 1;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: an option's place is its identity.
          <Group key={place} gap="xs" wrap="nowrap">
            <Mark
              name={`${name}${place}`}
              aria-label={t("Option {{number}} is right", { number })}
              checked={option.correct}
              onChange={(event) => mark(place, event.currentTarget.checked)}
            />
            <Box flex={1} miw={0}>
              <RichTextInput
                label={t("Option {{number}}", { number })}
                value={option.text}
                onChange={(text) => set(options.with(place, { ...option, text }))}
                onEnter={() => goPast(place)}
                autoFocus={place === added}
              />
            </Box>
            <ActionIcon
              variant="subtle"
              color="gray"
              disabled={options.length <= 2}
              aria-label={t("Remove option {{number}}", { number })}
              onClick={() => set(options.toSpliced(place, 1))}
            >
              <IconX size={16} />
            </ActionIcon>
          </Group>
        );
      })}
      <Group justify="space-between">
        <Button variant="subtle" size="compact-sm" leftSection={<IconPlus size={14} />} onClick={add}>
          {t("Add an option")}
        </Button>
        <Checkbox
          size="xs"
          label={t("Shuffle for each student")}
          checked={!body.keep_order}
          onChange={(event) => onChange({ ...body, keep_order: !event.currentTarget.checked })}
        />
      </Group>
    </Stack>
  );
}

const start = (from?: AnyBody): ItemChoiceBody =>
  from && "options" in from ? (from as ItemChoiceBody) : { options: [blank, blank, blank, blank] };

export const choiceEditor = typeEditor<ItemChoiceBody>((props) => <Options {...props} several={false} />, start);

export const multiChoiceEditor = typeEditor<ItemChoiceBody>((props) => <Options {...props} several />, start);
