import { useEffect, useRef, useState } from "react";
import { toBase64 } from "@/api/base64";
import { t } from "@/i18n";
import { type Recording, recogniserFor, record, speak, voiceFor } from "../speech";
import { Choice } from "./Choice";
import type { InputProps } from "./input";

export function Listening(props: InputProps) {
  const { prompt, onChange, marked } = props;
  const [silent, setSilent] = useState(false);
  // Some browsers list their voices only after they have been asked once.
  useEffect(() => void voiceFor(prompt.lang ?? ""), [prompt.lang]);
  function play() {
    setSilent(false);
    if (prompt.audio) return new Audio(prompt.audio).play().catch(() => setSilent(true));
    if (speak(prompt.say ?? "", prompt.lang ?? "")) return;
    setSilent(true);
    if (!marked) onChange({ unheard: true });
  }
  return (
    <>
      <button type="button" className="sound" onClick={play}>
        {t("▶ Listen")}
      </button>
      <div role="status">
        {silent && (
          <p className="hint">
            {prompt.audio
              ? t("The sound could not be played. Try again, or tell your teacher.")
              : t("This device has no voice for the language. Go on: this one will not count.")}
          </p>
        )}
      </div>
      {!(silent && !prompt.audio) && <Choice {...props} />}
    </>
  );
}

const longestSeconds = 10;

/** Records the word while a recogniser, if there is one, listens too. The server keeps the recording only if it must be marked. */
export function Speaking({ prompt, answer, onChange, marked, remoteSpeech = false }: InputProps) {
  const [phase, setPhase] = useState<"idle" | "recording" | "failed">("idle");
  const current = useRef<Recording>(undefined);
  useEffect(() => () => current.current?.stop(), []);
  async function listen() {
    try {
      const recogniser = await recogniserFor(prompt.lang ?? "", remoteSpeech);
      const recording = await record(longestSeconds);
      current.current = recording;
      onChange({});
      setPhase("recording");
      const texts: string[] = [];
      const heard = new Promise<void>((resolve) => {
        if (!recogniser) return resolve();
        recogniser.onresult = ({ results }) => {
          texts.push(...Array.from(results).flatMap((result) => Array.from(result, ({ transcript }) => transcript)));
          recording.stop();
        };
        recogniser.onend = resolve;
        recogniser.start();
      }).catch(() => {});
      const blob = await recording.done;
      recogniser?.stop();
      await Promise.race([heard, new Promise((resolve) => setTimeout(resolve, 3000))]);
      onChange({ texts: texts.slice(0, 20), sound: await toBase64(blob) });
      setPhase("idle");
    } catch {
      setPhase("failed");
      onChange({ unheard: true });
    }
  }
  if (marked) {
    return (
      <div className="options">
        {answer.texts?.[0] && <p className="hint">{t("Heard: {{words}}", { words: answer.texts[0] })}</p>}
        <p className="key">{t("The word is: {{word}}", { word: marked.key.texts?.[0] ?? "" })}</p>
      </div>
    );
  }
  const words = {
    idle: answer.sound || answer.recording ? t("Got it. Go on, or say it again.") : "",
    recording: t("Listening…"),
    failed: t("There is no microphone. Go on: this one will not count."),
  };
  return (
    <>
      <button
        type="button"
        className="sound"
        data-live={phase === "recording" || undefined}
        onClick={phase === "recording" ? () => current.current?.stop() : listen}
      >
        {phase === "recording" ? t("■ I have said it") : t("🎤 Say it")}
      </button>
      <p role="status" className="hint">
        {words[phase]}
      </p>
    </>
  );
}
