import { Kbd, Stack, Text } from "@mantine/core";
import { type KeyboardEvent, useEffect, useId, useRef } from "react";
import type { RubricCriterion, RubricPick } from "@/api/schema";
import { t } from "@/i18n";
import { without } from "./edit";
import { pickInWords } from "./phrases";
import classes from "./Rubrics.module.css";

export type Picks = Record<string, RubricPick>;

interface Props {
  criteria: RubricCriterion[];
  picks: Picks;
  onChange(picks: Picks): void;
  /** Asks for the next piece of work, or the one before. */
  onStep(by: 1 | -1): void;
  disabled?: boolean;
}

/** Each word, with the halfway houses between them. */
function choicesOf({ words }: RubricCriterion): RubricPick[] {
  return words.flatMap(({ id }, place) => {
    const next = words[place + 1];
    return next ? [{ word: id }, { word: id, and: next.id }] : [{ word: id }];
  });
}

function focusOn(card: HTMLElement | null, place: number): void {
  const group = card?.querySelectorAll("fieldset")[place];
  (group?.querySelector<HTMLInputElement>("input:checked") ?? group?.querySelector("input"))?.focus();
}

/**
 * Picks a word for each criterion of one piece of work, by keyboard or by pointer. It knows
 * nothing of classes or storage. Give it a new key for each piece, and it takes the focus.
 */
export function MarkingCard({ criteria, picks, onChange, onStep, disabled }: Props) {
  const card = useRef<HTMLDivElement>(null);
  const name = useId();
  useEffect(() => focusOn(card.current, 0), []);

  function onKey(event: KeyboardEvent, criterion: RubricCriterion, place: number) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // By its place on the keyboard, since Shift changes what a digit key types.
    const digit = Number(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1]);
    const pick = choicesOf(criterion)[2 * (digit - 1) + Number(event.shiftKey)];
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      focusOn(card.current, place + (event.key === "ArrowDown" ? 1 : -1));
    } else if (event.key === "Enter") {
      onStep(event.shiftKey ? -1 : 1);
    } else if (event.key === "Backspace" || event.key === "Delete") {
      onChange(without(picks, criterion.id));
    } else if (pick) {
      onChange({ ...picks, [criterion.id]: pick });
      focusOn(card.current, place + 1);
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <Stack gap={4} ref={card}>
      {criteria.map((criterion, place) => (
        <fieldset
          key={criterion.id}
          className={classes.criterion}
          disabled={disabled}
          onKeyDown={(event) => onKey(event, criterion, place)}
        >
          <legend dir="auto">{criterion.name}</legend>
          <div className={classes.choices}>
            {choicesOf(criterion).map((choice, k) => {
              const picked = picks[criterion.id];
              const words = pickInWords(criterion, choice);
              return (
                <label key={words} className={classes.choice} data-between={choice.and} title={words}>
                  <input
                    type="radio"
                    name={`${name}${criterion.id}`}
                    aria-label={words}
                    checked={picked?.word === choice.word && picked.and === choice.and}
                    onChange={() => onChange({ ...picks, [criterion.id]: choice })}
                  />
                  {!choice.and && k < 18 && <Kbd aria-hidden>{k / 2 + 1}</Kbd>}
                  <span aria-hidden>{choice.and ? t("between") : words}</span>
                </label>
              );
            })}
          </div>
        </fieldset>
      ))}
      <Text size="xs" c="dimmed" px="sm">
        {t(
          "A digit picks a word and moves down; with Shift it picks between that word and the next. Arrow keys move, Backspace clears, Enter goes on and Shift+Enter goes back.",
        )}
      </Text>
    </Stack>
  );
}
