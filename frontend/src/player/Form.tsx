import { useEffect, useRef, useState } from "react";
import type { DeliveryState } from "@/api/schema";
import { plural, t } from "@/i18n";
import { answerOf, isBlank, Question } from "@/question/Question";
import type { Reply } from "@/question/types/input";
import { Card } from "./Card";
import type { AttemptSession, View } from "./session";

type Entry = NonNullable<DeliveryState["form"]>[number];

interface Props {
  session: AttemptSession;
  view: View;
  state: DeliveryState;
  form: Entry[];
}

const typingPause = 800;

/** A fixed form: any question at any time, then a review page. */
export function Form({ session, view, state, form }: Props) {
  const placeKey = `place:${state.student_id}:${state.attempt_id}`;
  const [place, setPlace] = useState(Number(sessionStorage.getItem(placeKey)));
  // What was given on this page, which includes a recording and an answer that the server refused.
  const [given, setGiven] = useState<Record<number, Reply>>({});
  const goTo = (to: number) => {
    setPlace(to);
    sessionStorage.setItem(placeKey, String(to));
  };
  let count = 0;
  const questions = form.map((entry) => {
    const waiting = view.waiting.find(({ position }) => position === entry.position);
    const reply: Reply = given[entry.position] ?? waiting?.answer ?? entry.answer ?? {};
    const asks = entry.prompt.type !== "text";
    const refusal = view.refusals[entry.position];
    const answered = !isBlank(reply) && !refusal;
    return {
      ...entry,
      reply,
      refusal,
      answered,
      number: asks ? ++count : 0,
      flagged: (waiting ?? entry).flagged ?? false,
      saved: !waiting,
    };
  });
  const current = questions[place];
  if (!current) return <Review questions={questions} goTo={goTo} handIn={() => session.stop()} young={state.young} />;

  const { position, prompt, reply, flagged, number, refusal } = current;
  function save(changed: Reply, flag: boolean) {
    setGiven({ ...given, [position]: changed });
    const answer = isBlank(changed) ? {} : answerOf(changed);
    session.submit({ position, answer, recording: changed.sound, flagged: flag }, changed.choices ? 0 : typingPause);
  }
  const heading = [
    current.section,
    number > 0 && t("Question {{number}} of {{count}}", { number, count }),
    number > 0 && plural(current.points, "{{count}} point", "{{count}} points"),
  ];
  const onward = place === questions.length - 1 ? t("Review") : t("Next");
  return (
    <>
      <progress value={questions.filter(({ answered }) => answered).length / count} aria-label={t("Progress")} />
      <Card
        key={position}
        state={state}
        prompt={prompt}
        heading={heading.filter(Boolean).join(" · ") || t("Read this first")}
        onSubmit={() => goTo(place + 1)}
      >
        <Question
          prompt={prompt}
          answer={reply}
          onChange={(changed) => save(changed, flagged)}
          remoteSpeech={state.remote_speech}
        />
        {number > 0 && (
          <div className="card-head">
            <span role="status" className="saving" data-saved={(current.saved && current.answered) || undefined}>
              {refusal
                ? t("Not saved: {{reason}}", { reason: refusal })
                : !current.saved
                  ? t("Not saved yet…")
                  : current.answered && t("Saved")}
            </span>
            {!state.young && (
              <label className="flag">
                <input
                  type="checkbox"
                  checked={flagged}
                  onChange={(event) => save(reply, event.currentTarget.checked)}
                />
                {t("Flag to come back to")}
              </label>
            )}
          </div>
        )}
        <div className="actions">
          <button type="submit" className="primary" aria-label={onward}>
            {state.young ? t("➜") : onward}
          </button>
          <button type="button" aria-label={t("Back")} disabled={place === 0} onClick={() => goTo(place - 1)}>
            {state.young ? t("←") : t("Back")}
          </button>
        </div>
      </Card>
      {!state.young && <Overview questions={questions} place={place} goTo={goTo} />}
    </>
  );
}

interface OverviewProps {
  questions: { position: number; number: number; answered: boolean; flagged: boolean }[];
  place?: number;
  goTo(place: number): void;
}

function Overview({ questions, place, goTo }: OverviewProps) {
  return (
    <nav className="overview" aria-label={t("Questions")}>
      {questions.map(({ position, number, answered, flagged }, to) => {
        const label = [
          t("Question {{number}}", { number }),
          answered ? t("answered") : t("not answered"),
          flagged && t("flagged"),
        ];
        return (
          number > 0 && (
            <button
              key={position}
              type="button"
              aria-label={label.filter(Boolean).join(", ")}
              aria-current={to === place}
              data-answered={answered || undefined}
              data-flagged={flagged || undefined}
              onClick={() => goTo(to)}
            >
              {number}
            </button>
          )
        );
      })}
      {place !== undefined && (
        <button type="button" onClick={() => goTo(questions.length)}>
          {t("Review all")}
        </button>
      )}
    </nav>
  );
}

function Review({ questions, goTo, handIn, young }: OverviewProps & { handIn(): void; young?: boolean }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const open = questions.filter(({ number, answered }) => number > 0 && !answered).length;
  const flagged = questions.filter((question) => question.flagged).length;
  return (
    <div className="card">
      <h2 ref={heading} tabIndex={-1}>
        {t("Ready to hand in?")}
      </h2>
      <p>
        {[
          open === 0
            ? t("Every question has an answer.")
            : plural(open, "{{count}} question has no answer.", "{{count}} questions have no answer."),
          flagged > 0 && plural(flagged, "{{count}} is flagged.", "{{count}} are flagged."),
          t("After handing in, you cannot change your answers."),
        ]
          .filter(Boolean)
          .join(" ")}
      </p>
      <Overview questions={questions} goTo={goTo} />
      <div className="actions">
        <button type="button" className="primary" aria-label={t("Hand in")} onClick={handIn}>
          {young ? t("✓") : t("Hand in")}
        </button>
        <button type="button" aria-label={t("Back")} onClick={() => goTo(questions.length - 1)}>
          {young ? t("←") : t("Back")}
        </button>
      </div>
    </div>
  );
}
