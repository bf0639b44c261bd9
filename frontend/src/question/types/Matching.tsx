import { useId } from "react";
import { t } from "@/i18n";
import { Html, plainText } from "../Html";
import { type InputProps, markOf } from "./input";

const letterOf = (place: number) => (place < 26 ? String.fromCharCode(65 + place) : String(place + 1));

/** A drop-down shows only plain text, so pictures and maths get a lettered list. */
const isRich = (html: string) => /<(img|math|table|audio|sub|sup)|\\\(/.test(html);

export function Matching({ prompt: { parts = [], options }, answer, onChange, marked, stemId }: InputProps) {
  const id = useId();
  const choices = answer.choices ?? parts.map(() => -1);
  const lettered = options.some(isRich);
  const labels = options.map((html, place) => (lettered ? letterOf(place) : plainText(html)));
  const choose = (part: number, option: number) => {
    const changed = choices.with(part, option);
    onChange(changed.some((choice) => choice >= 0) ? { choices: changed } : {});
  };
  return (
    <fieldset className="options" aria-labelledby={stemId} disabled={marked !== undefined}>
      {lettered && (
        <div className="tiles">
          {options.map((html, place) => (
            <div key={html} className="option">
              <strong>{letterOf(place)}</strong>
              <Html html={html} />
            </div>
          ))}
        </div>
      )}
      {parts.map((html, part) => {
        const key = marked?.key.choices?.[part];
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a part's place is its identity.
          <div key={part} className="option pair" data-mark={markOf(marked && key === choices[part])}>
            <span id={`${id}n${part}`} className="visually-hidden">
              {t("Match {{number}}:", { number: part + 1 })}
            </span>
            <Html id={`${id}${part}`} html={html} />
            <select
              aria-labelledby={`${id}n${part} ${id}${part}`}
              value={choices[part]}
              onChange={(event) => choose(part, Number(event.currentTarget.value))}
            >
              <option value={-1}>{t("Choose…")}</option>
              {labels.map((label, option) => (
                <option key={options[option]} value={option}>
                  {label}
                </option>
              ))}
            </select>
            {key !== undefined && (
              <span className="mark">
                {key === choices[part] ? t("✓ Right") : t("Right answer: {{answer}}", { answer: labels[key] ?? "" })}
              </span>
            )}
          </div>
        );
      })}
    </fieldset>
  );
}
