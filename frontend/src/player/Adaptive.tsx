import { useEffect, useState } from "react";
import type { DeliveryState, ItemPrompt } from "@/api/schema";
import { t } from "@/i18n";
import { answerOf, Feedback, isBlank, Question } from "@/question/Question";
import { speak } from "@/question/speech";
import type { Reply } from "@/question/types/input";
import { Card } from "./Card";
import type { AttemptSession, View } from "./session";

interface Props {
  session: AttemptSession;
  view: View;
  state: DeliveryState;
  prompt: ItemPrompt;
}

/** One question of a test that chooses the next from the answer. */
export function Adaptive({ session, view, state, prompt }: Props) {
  const { position, young } = state;
  const sent = view.waiting.find((submission) => submission.position === position);
  // An adaptive test takes one answer, so until then what is typed stays with this tab.
  const draftKey = `typed:${state.student_id}:${state.attempt_id}:${position}`;
  const [reply, setReply] = useState<Reply>(() => sent?.answer ?? JSON.parse(sessionStorage.getItem(draftKey) ?? "{}"));
  function change(changed: Reply) {
    setReply(changed);
    if (changed.text !== undefined) sessionStorage.setItem(draftKey, JSON.stringify(changed));
  }
  function send(given: Reply) {
    if (sent) return;
    session.submit({ position, answer: answerOf(given), recording: given.sound });
    sessionStorage.removeItem(draftKey);
  }
  const verdict = view.receipt?.verdict;
  useEffect(() => {
    if (young && verdict && !verdict.unscored) speak(verdict.score === 1 ? t("That’s right!") : t("Not quite."));
  }, [young, verdict]);

  const number = position + 1;
  const heading =
    state.max_length > 0
      ? t("Question {{number}} of at most {{max}}", { number, max: state.max_length })
      : t("Question {{number}}", { number });
  const onward = state.can_stop && !verdict ? t("Check") : t("Next");
  return (
    <Card
      state={state}
      prompt={prompt}
      heading={heading}
      marked={verdict !== undefined}
      onSubmit={() => (verdict ? session.goOn() : send(reply))}
    >
      <Question
        prompt={prompt}
        answer={reply}
        onChange={sent ? undefined : change}
        verdict={verdict}
        remoteSpeech={state.remote_speech}
      />
      <div role="status">
        {verdict && <Feedback verdict={verdict} notes={view.receipt?.notes} />}
        {view.refusals[position] && <p className="notice">{view.refusals[position]}</p>}
      </div>
      <div className="actions">
        <button
          type="submit"
          className="primary"
          aria-label={onward}
          disabled={!verdict && !sent && isBlank(reply)}
          aria-busy={sent !== undefined}
        >
          {young ? t("➜") : onward}
        </button>
        {!verdict && (
          <button
            type="button"
            aria-label={t("I don’t know")}
            disabled={sent !== undefined}
            onClick={() => send({ skipped: true })}
          >
            {young ? t("?") : t("I don’t know")}
          </button>
        )}
      </div>
    </Card>
  );
}
