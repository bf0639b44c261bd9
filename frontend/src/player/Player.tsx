import { type FormEvent, useEffect, useRef, useState } from "react";
import type { DeliveryState, ItemPrompt } from "@/api/schema";
import { t } from "@/i18n";
import { Feedback, isBlank, Question } from "@/question/Question";
import type { Reply } from "@/question/types/input";
import logo from "@/ui/logo.svg";
import { type Attempt, useAttempt } from "./useAttempt";

export function Player({ attemptId }: { attemptId: number }) {
  const attempt = useAttempt(attemptId);
  const { state, receipt, notice, busy } = attempt;
  return (
    <>
      <title>{state?.test_name ?? t("Ogive")}</title>
      <header>
        <img src={logo} alt="" width={28} height={28} />
        <h1 dir="auto">{state?.test_name ?? t("Ogive")}</h1>
        {state?.can_stop && state.prompt ? (
          <button type="button" onClick={attempt.stop} disabled={busy}>
            {t("Stop")}
          </button>
        ) : (
          <a href="/" className="button">
            {state?.prompt ? t("Finish later") : t("Home")}
          </a>
        )}
      </header>
      <main>
        {state && <progress value={(receipt?.next ?? state).progress} aria-label={t("Progress")} />}
        <div role="alert">{notice && <p className="notice">{notice}</p>}</div>
        {state?.prompt && <Step key={state.position} attempt={attempt} state={state} prompt={state.prompt} />}
        {state && !state.prompt && <End state={state} />}
        {!state && !busy && (
          <button type="button" className="primary" onClick={attempt.reload}>
            {t("Try again")}
          </button>
        )}
      </main>
    </>
  );
}

function Step({ attempt, state, prompt }: { attempt: Attempt; state: DeliveryState; prompt: ItemPrompt }) {
  const [answer, setAnswer] = useState<Reply>({});
  const verdict = attempt.receipt?.verdict;
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const target = verdict ? "button[type=submit]" : ".question:not(:has(.passage)) .typed";
    (form.current?.querySelector<HTMLElement>(target) ?? form.current?.querySelector("h2"))?.focus();
  }, [verdict]);

  function submit(event: FormEvent) {
    event.preventDefault();
    if (verdict) attempt.goOn();
    else if (!attempt.busy) void attempt.answer(state, answer);
  }
  const number = state.position + 1;
  return (
    <form ref={form} className="card" onSubmit={submit}>
      <h2 tabIndex={-1} className="count">
        {state.max_length > 0
          ? t("Question {{number}} of at most {{max}}", { number, max: state.max_length })
          : t("Question {{number}}", { number })}
      </h2>
      <Question
        prompt={prompt}
        answer={answer}
        onChange={setAnswer}
        verdict={verdict}
        remoteSpeech={state.remote_speech}
      />
      <div role="status">{verdict && <Feedback verdict={verdict} notes={attempt.receipt?.notes} />}</div>
      <div className="actions">
        <button type="submit" className="primary" disabled={!verdict && isBlank(answer)} aria-busy={attempt.busy}>
          {state.can_stop && !verdict ? t("Check") : t("Next")}
        </button>
        {!verdict && (
          <button type="button" disabled={attempt.busy} onClick={() => attempt.answer(state, { skipped: true })}>
            {t("I don’t know")}
          </button>
        )}
      </div>
    </form>
  );
}

function End({ state }: { state: DeliveryState }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <div className="card end">
      <h2 ref={heading} tabIndex={-1}>
        {state.finished ? t("All done. Well done!") : t("This test is closed")}
      </h2>
      <p>{t("Your answers are saved.")}</p>
      {state.finished && (
        <a href={`/attempts/${state.attempt_id}`} className="button primary">
          {t("See my results")}
        </a>
      )}
    </div>
  );
}
