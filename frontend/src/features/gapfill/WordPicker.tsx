import { Fragment, type KeyboardEvent, useState } from "react";
import type { ExerciseOutline } from "@/api/schema";
import { t } from "@/i18n";
import classes from "./GapFill.module.css";

interface Props {
  outline: ExerciseOutline;
  gaps: number[];
  onChange(gaps: number[]): void;
}

/** A text whose words toggle as gaps. It is one stop for Tab; the arrows move from word to word. */
export function WordPicker({ outline: { start, tokens }, gaps, onChange }: Props) {
  const [focused, setFocused] = useState(0);
  function move(event: KeyboardEvent<HTMLDivElement>) {
    const forward = getComputedStyle(event.currentTarget).direction === "rtl" ? -1 : 1;
    const step = { ArrowRight: forward, ArrowLeft: -forward, ArrowDown: 10, ArrowUp: -10 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("button")[Math.min(Math.max(focused + step, 0), tokens.length - 1)]?.focus();
  }
  return (
    <div className={classes.text} dir="auto" role="toolbar" aria-label={t("Words of the text")} onKeyDown={move}>
      {start}
      {tokens.map(({ word, after }, place) => {
        const chosen = gaps.includes(place);
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: A word is known by its place.
          <Fragment key={place}>
            <button
              type="button"
              className={classes.word}
              aria-pressed={chosen}
              tabIndex={place === Math.min(focused, tokens.length - 1) ? 0 : -1}
              onFocus={() => setFocused(place)}
              onClick={() => onChange(chosen ? gaps.filter((gap) => gap !== place) : [...gaps, place])}
            >
              {word}
            </button>
            {after}
          </Fragment>
        );
      })}
    </div>
  );
}
