import { useEffect, useState } from "react";
import type { ItemPrompt } from "@/api/schema";
import { t } from "@/i18n";
import { speak } from "@/question/speech";

/** Returns the seconds until a deadline, ticking. */
export function useSecondsLeft(deadline: number | undefined, running: boolean): number | undefined {
  const [, tick] = useState(0);
  useEffect(() => {
    if (deadline === undefined || !running) return;
    const timer = setInterval(() => tick((count) => count + 1), 1000);
    return () => clearInterval(timer);
  }, [deadline, running]);
  return deadline === undefined || !running ? undefined : Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
}

export function Clock({ seconds }: { seconds: number }) {
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return (
    <>
      <span role="timer" className="clock" data-low={seconds <= 60 || undefined}>
        {t("{{time}} left", { time })}
      </span>
      <span role="status" className="visually-hidden">
        {seconds <= 300 && (seconds <= 60 ? t("One minute is left.") : t("Five minutes are left."))}
      </span>
    </>
  );
}

const sizes = [1, 1.25, 1.55];

export function TextSize() {
  const [step, setStep] = useState(Number(sessionStorage.getItem("text-size")));
  useEffect(() => {
    document.documentElement.style.setProperty("--text-scale", String(sizes[step]));
    sessionStorage.setItem("text-size", String(step));
  }, [step]);
  const largest = step === sizes.length - 1;
  const label = largest ? t("Smaller text") : t("Larger text");
  return (
    <button type="button" aria-label={label} title={label} onClick={() => setStep((step + 1) % sizes.length)}>
      {largest ? t("A−") : t("A+")}
    </button>
  );
}

/** Leaves pictures out, since a description could be the answer. */
function spokenText({ passage, stem, text, parts = [], options }: ItemPrompt): string {
  const pieces = [passage?.text, stem, text?.replace(/\[\[\d+\]\]/g, t("blank")), ...parts, ...options];
  return pieces
    .map((html) =>
      new DOMParser()
        .parseFromString(html?.replace(/<\/(p|li|td|th)>/g, " $&") ?? "", "text/html")
        .body.textContent?.trim(),
    )
    .filter(Boolean)
    .join(". ")
    .replace(/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, (_, top, bottom) => t("{{top}} over {{bottom}}", { top, bottom }))
    .replace(/_{2,}/g, t("blank"))
    .replace(/\\[()]/g, "");
}

/** Reads a question when asked or, for children who cannot read yet, as soon as it appears. */
export function ReadAloud({ prompt, young }: { prompt: ItemPrompt; young: boolean }) {
  const [voiceless, setVoiceless] = useState(false);
  const text = spokenText(prompt);
  const { audio, say, lang } = prompt;
  useEffect(() => {
    // What is to be listened to comes instead of the instruction, which never changes.
    if (young && audio) return void new Audio(audio).play().catch(() => {});
    const read = () => young && (say ? speak(say, lang) : speak(text));
    // Some browsers list their voices only after a while.
    if (!read()) globalThis.speechSynthesis?.addEventListener("voiceschanged", read, { once: true });
    return () => {
      globalThis.speechSynthesis?.removeEventListener("voiceschanged", read);
      globalThis.speechSynthesis?.cancel();
    };
  }, [text, young, audio, say, lang]);
  return (
    <span className="aid">
      <span role="status">{voiceless && t("This device has no voice.")}</span>
      <button type="button" aria-label={t("Read aloud")} onClick={() => setVoiceless(!speak(text))}>
        {young ? t("🔊") : t("Read aloud")}
      </button>
    </span>
  );
}
