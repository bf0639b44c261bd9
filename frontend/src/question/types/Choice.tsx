import { useId } from "react";
import { t } from "@/i18n";
import { Html } from "../Html";
import type { InputProps } from "./input";

function Options({ prompt, answer, onChange, marked, stemId, several }: InputProps & { several: boolean }) {
  const name = useId();
  const chosen = answer.choices ?? [];
  const toggle = (place: number) =>
    chosen.includes(place) ? chosen.filter((other) => other !== place) : [...chosen, place].sort((a, b) => a - b);
  return (
    <fieldset className="options" aria-labelledby={stemId} disabled={marked !== undefined}>
      {several && <p className="hint">{t("Choose all that are right.")}</p>}
      {prompt.options.map((option, place) => {
        const picked = chosen.includes(place);
        const right = marked?.key.choices?.includes(place);
        const mark = right ? "right" : marked && picked ? "wrong" : undefined;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: an option's place is its identity.
          <label key={place} className="option" data-mark={mark}>
            <input
              type={several ? "checkbox" : "radio"}
              name={name}
              checked={picked}
              onChange={() => onChange({ choices: several ? toggle(place) : [place] })}
            />
            <span className="visually-hidden">{t("Option {{number}}:", { number: place + 1 })}</span>
            <Html html={option} />
            {mark && (
              <span className="mark">
                {right ? (picked ? t("✓ Right") : t("Right, but not chosen")) : t("✗ Not this one")}
              </span>
            )}
          </label>
        );
      })}
    </fieldset>
  );
}

export function Choice(props: InputProps) {
  return <Options {...props} several={false} />;
}

export function MultiChoice(props: InputProps) {
  return <Options {...props} several />;
}

export function TrueFalse(props: InputProps) {
  return <Choice {...props} prompt={{ ...props.prompt, options: [t("True"), t("False")] }} />;
}
