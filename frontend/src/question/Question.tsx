import { type ComponentType, useId } from "react";
import type { ItemAnswer, ItemPrompt, ItemVerdict, TreeNode } from "@/api/schema";
import { percent, t } from "@/i18n";
import { Html } from "./Html";
import { Choice, MultiChoice, TrueFalse } from "./types/Choice";
import { GapFill } from "./types/GapFill";
import type { InputProps, Reply } from "./types/input";
import { Matching } from "./types/Matching";
import { Ordering } from "./types/Ordering";
import { Essay, ShortText } from "./types/ShortText";
import { Listening, Speaking } from "./types/Spoken";

const inputs: Record<string, ComponentType<InputProps>> = {
  choice: Choice,
  multi_choice: MultiChoice,
  true_false: TrueFalse,
  short_text: ShortText,
  numeric: ShortText,
  matching: Matching,
  ordering: Ordering,
  gap_fill: GapFill,
  essay: Essay,
  listening: Listening,
  speaking: Speaking,
};

interface Props {
  prompt: ItemPrompt;
  answer?: Reply;
  onChange?(answer: Reply): void;
  verdict?: ItemVerdict;
  remoteSpeech?: boolean;
}

/** An item as a student sees it: in the player, in a preview and in a replay. It uses no Mantine. */
export function Question({ prompt, answer = {}, onChange = () => {}, verdict, remoteSpeech }: Props) {
  const stemId = useId();
  const Input = inputs[prompt.type];
  return (
    <div className="question">
      {prompt.passage && (
        <details className="passage" open>
          <summary dir="auto">{prompt.passage.title || t("Read this first")}</summary>
          <Html html={prompt.passage.text} />
        </details>
      )}
      <Html id={stemId} html={prompt.stem} className="stem" />
      {Input && (
        <Input
          prompt={prompt}
          answer={verdict?.answer ?? answer}
          onChange={onChange}
          marked={verdict}
          stemId={stemId}
          remoteSpeech={remoteSpeech}
        />
      )}
    </div>
  );
}

function headline({ score, answer, unscored }: ItemVerdict): string {
  if (unscored) return unscored === "waiting" ? t("Saved. Your teacher will mark it.") : t("That one does not count.");
  if (score === 1) return t("That’s right!");
  if (score > 0) return t("Partly right: {{share}}.", { share: percent(score) });
  return answer.skipped ? t("Here is the answer.") : t("Not quite.");
}

export function Feedback({ verdict, notes = [] }: { verdict: ItemVerdict; notes?: TreeNode[] }) {
  return (
    <>
      <div className="feedback" data-mark={verdict.score === 1 ? "right" : undefined}>
        <strong>{headline(verdict)}</strong>
        {[...new Set([...(verdict.comments ?? []), verdict.feedback])].map(
          (html) => html && <Html key={html} html={html} />,
        )}
      </div>
      {notes.map(({ id, name, note = "" }) => (
        <div key={id} className="feedback note">
          <strong>{t("Remember: {{concept}}", { concept: name })}</strong>
          <Html html={note} />
        </div>
      ))}
    </>
  );
}

export function isBlank(reply: Reply): boolean {
  return (
    !reply.unheard &&
    !reply.sound &&
    !reply.recording &&
    !reply.choices?.length &&
    !reply.text?.trim() &&
    !reply.texts?.some((text) => text.trim())
  );
}

/** The part of a reply that is the answer itself. */
export function answerOf({ sound: _sound, ...answer }: Reply): ItemAnswer {
  return answer;
}
