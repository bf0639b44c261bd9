import { useEffect, useRef } from "react";
import { signOut } from "@/api/client";
import type { DeliveryState } from "@/api/schema";
import { plural, t } from "@/i18n";
import { speak } from "@/question/speech";
import logo from "@/ui/logo.svg";
import { Adaptive } from "./Adaptive";
import { Clock, TextSize, useSecondsLeft } from "./Aids";
import { Form } from "./Form";
import { useAttempt } from "./useAttempt";

export function Player({ attemptId }: { attemptId: number }) {
  const { session, view } = useAttempt(attemptId);
  const { state, receipt, notice, offline, waiting } = view;
  const running = state !== undefined && !state.finished && !state.closed && !state.paused;
  const seconds = useSecondsLeft(view.deadline, running);
  const open = running && seconds !== 0;
  return (
    <div data-young={state?.young || undefined}>
      <title>{state?.test_name ?? t("Ogive")}</title>
      <header>
        <img src={logo} alt="" width={28} height={28} />
        <h1 dir="auto">{state?.test_name ?? t("Ogive")}</h1>
        {seconds !== undefined && <Clock seconds={seconds} />}
        {open && !state.young && <TextSize />}
        {open && state.kind === "practice" ? (
          <button type="button" onClick={() => session.stop()}>
            {t("Stop")}
          </button>
        ) : (
          <a href="/" className="button">
            {open ? t("Finish later") : t("Home")}
          </a>
        )}
      </header>
      <main>
        <div role="alert">
          {offline && (
            <p className="notice">
              {waiting.length === 0
                ? t("Ogive cannot be reached. Trying again…")
                : plural(
                    waiting.length,
                    "Ogive cannot be reached. {{count}} answer is kept on this device, and will be sent when it can.",
                    "Ogive cannot be reached. {{count}} answers are kept on this device, and will be sent when they can.",
                  )}
            </p>
          )}
          {notice && <p className="notice">{notice}</p>}
        </div>
        {open && state.form && <Form session={session} view={view} state={state} form={state.form} />}
        {open && state.prompt && (
          <>
            <progress value={(receipt?.next ?? state).progress} aria-label={t("Progress")} />
            <Adaptive key={state.position} session={session} view={view} state={state} prompt={state.prompt} />
          </>
        )}
        {state && !open && <Interlude state={state} allSent={waiting.length === 0} />}
      </main>
    </div>
  );
}

function titleOf({ finished, ended_by, paused, closed }: DeliveryState): string {
  if (ended_by === "time") return t("Time is up");
  if (ended_by === "teacher") return t("Your teacher has handed in your test");
  if (finished) return t("All done. Well done!");
  if (paused) return t("Your teacher has paused the test");
  return closed ? t("This test is closed") : t("Time is up");
}

function Interlude({ state, allSent }: { state: DeliveryState; allSent: boolean }) {
  const heading = useRef<HTMLHeadingElement>(null);
  const title = titleOf(state);
  useEffect(() => {
    heading.current?.focus();
    if (state.young) speak(title);
  }, [title, state.young]);
  return (
    <div className="card end">
      {state.young && state.finished && (
        <span className="star" aria-hidden>
          {t("★")}
        </span>
      )}
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      <p>{allSent ? t("Your answers are saved.") : t("Some answers have not been sent yet. Keep this page open.")}</p>
      {state.finished && state.result_ready && (
        <a href={`/attempts/${state.attempt_id}`} className="button primary">
          {t("See my results")}
        </a>
      )}
      {state.finished && allSent && (
        <button type="button" onClick={signOut}>
          {t("Sign out")}
        </button>
      )}
    </div>
  );
}
