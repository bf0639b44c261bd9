import { useEffect, useRef, useState } from "react";
import { t } from "@/i18n";
import { Html, plainText } from "../Html";
import { type InputProps, markOf } from "./input";

/** Buttons rather than dragging, which works alike by keyboard, by touch and by screen reader. */
export function Ordering({ prompt: { options }, answer, onChange, marked, stemId }: InputProps) {
  const order = answer.choices ?? options.map((_, place) => place);
  const list = useRef<HTMLOListElement>(null);
  const [moved, setMoved] = useState<{ to: number; by: number }>();
  // The order as it is first shown is an answer too.
  useEffect(() => {
    if (!answer.choices && !marked) onChange({ choices: order });
  });
  useEffect(() => {
    if (moved) list.current?.children[moved.to]?.querySelectorAll("button")[moved.by < 0 ? 0 : 1]?.focus();
  }, [moved]);
  function move(from: number, by: number) {
    const [step, other] = [order[from], order[from + by]];
    if (step === undefined || other === undefined) return;
    onChange({ choices: order.with(from, other).with(from + by, step) });
    setMoved({ to: from + by, by });
  }
  return (
    <>
      <ol ref={list} className="options" aria-labelledby={stemId}>
        {order.map((step, place) => {
          const html = options[step] ?? "";
          const name = plainText(html);
          const belongs = marked?.key.choices?.indexOf(step) ?? 0;
          const right = marked && options[marked.key.choices?.[place] ?? -1] === html;
          return (
            <li key={step} className="option" data-mark={markOf(right)}>
              <strong>{place + 1}</strong>
              <Html html={html} />
              {marked ? (
                <span className="mark">
                  {right ? t("✓ Right") : t("Belongs at {{number}}", { number: belongs + 1 })}
                </span>
              ) : (
                <span className="movers">
                  <button
                    type="button"
                    aria-label={t("Move up: {{name}}", { name })}
                    aria-disabled={place === 0}
                    onClick={() => move(place, -1)}
                  >
                    {t("↑")}
                  </button>
                  <button
                    type="button"
                    aria-label={t("Move down: {{name}}", { name })}
                    aria-disabled={place === order.length - 1}
                    onClick={() => move(place, 1)}
                  >
                    {t("↓")}
                  </button>
                </span>
              )}
            </li>
          );
        })}
      </ol>
      <div role="status" className="visually-hidden">
        {moved && t("Now number {{number}} of {{count}}.", { number: moved.to + 1, count: order.length })}
      </div>
    </>
  );
}
