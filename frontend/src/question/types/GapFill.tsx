import { useLayoutEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { t } from "@/i18n";
import { Html } from "../Html";
import { type InputProps, markOf, unaided } from "./input";

/** Puts an empty element for each gap into the text. A marker inside a tag, as in a picture's description, stays. */
const withSlots = (html: string) =>
  html.replace(/<[^>]*>|\[\[(\d+)\]\]/g, (found, number) => (number ? `<span data-gap="${number}"></span>` : found));

export function GapFill({ prompt: { text = "", gaps = [] }, answer, onChange, marked }: InputProps) {
  const root = useRef<HTMLDivElement>(null);
  const [slots, setSlots] = useState<HTMLElement[]>([]);
  const html = withSlots(text);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the slots are made anew with the HTML.
  useLayoutEffect(() => setSlots([...(root.current?.querySelectorAll<HTMLElement>("[data-gap]") ?? [])]), [html]);

  const texts = answer.texts ?? gaps.map(() => "");
  const fill = (gap: number, filled: string) => onChange({ texts: texts.with(gap, filled) });
  const bank = gaps.find(({ kind }) => kind === "bank")?.words;
  const firstEmpty = gaps.findIndex(({ kind }, gap) => kind === "bank" && !texts[gap]);
  return (
    <div ref={root} className="options">
      <Html html={html} className="gapped" />
      {slots.map((slot) => {
        const gap = Number(slot.dataset.gap) - 1;
        const words = gaps[gap]?.words;
        const right = marked?.parts?.[gap];
        const shared = {
          className: "gap",
          "aria-label": t("Gap {{number}}", { number: gap + 1 }),
          "data-mark": markOf(right),
          value: texts[gap] ?? "",
        };
        return createPortal(
          <>
            {words ? (
              <select
                {...shared}
                disabled={marked !== undefined}
                onChange={(event) => fill(gap, event.currentTarget.value)}
              >
                <option value="" />
                {words.map((word) => (
                  <option key={word} value={word}>
                    {word}
                  </option>
                ))}
              </select>
            ) : (
              <input
                {...unaided}
                {...shared}
                size={Math.max(8, shared.value.length)}
                maxLength={500}
                readOnly={marked !== undefined}
                onChange={(event) => fill(gap, event.currentTarget.value)}
              />
            )}
            {right === false && <span className="key">{` (${marked?.key.texts?.[gap]})`}</span>}
          </>,
          slot,
          gap,
        );
      })}
      {bank && !marked && (
        <fieldset className="bank" aria-label={t("Word bank")}>
          {bank.map((word) => (
            <button
              key={word}
              type="button"
              data-used={texts.includes(word) || undefined}
              onClick={() => firstEmpty >= 0 && fill(firstEmpty, word)}
            >
              {word}
            </button>
          ))}
        </fieldset>
      )}
    </div>
  );
}
