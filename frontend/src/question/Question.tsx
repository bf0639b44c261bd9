import { type ComponentType, useId } from "react";
import type { ItemAnswer, ItemPrompt, ItemVerdict } from "@/api/schema";
import { t } from "@/i18n";
import { Html } from "./Html";
import { Choice, MultiChoice, TrueFalse } from "./types/Choice";
import type { InputProps } from "./types/input";
import { ShortText } from "./types/ShortText";

const inputs: Record<string, ComponentType<InputProps>> = {
  choice: Choice,
  multi_choice: MultiChoice,
  true_false: TrueFalse,
  short_text: ShortText,
};

interface Props {
  prompt: ItemPrompt;
  answer?: ItemAnswer;
  onChange?(answer: ItemAnswer): void;
  verdict?: ItemVerdict;
}

/** An item as a student sees it: in the player, in a preview and in a replay. It uses no Mantine. */
export function Question({ prompt, answer = {}, onChange = () => {}, verdict }: Props) {
  const stemId = useId();
  const Input = inputs[prompt.type];
  return (
    <div className="question">
      <Html id={stemId} html={prompt.stem} className="stem" />
      {Input && (
        <Input
          prompt={prompt}
          answer={verdict?.answer ?? answer}
          onChange={onChange}
          marked={verdict}
          stemId={stemId}
        />
      )}
    </div>
  );
}

export function Feedback({ verdict }: { verdict: ItemVerdict }) {
  const right = verdict.score === 1;
  return (
    <div className="feedback" data-mark={right ? "right" : "wrong"}>
      <strong>
        {right ? t("That’s right!") : verdict.answer.skipped ? t("Here is the answer.") : t("Not quite.")}
      </strong>
      <Html html={verdict.feedback} />
    </div>
  );
}

export function isBlank(answer: ItemAnswer): boolean {
  return !answer.choices?.length && !answer.text?.trim();
}
