import { plural, t } from "@/i18n";
import { type InputProps, markOf, unaided } from "./input";

export function ShortText({ prompt, answer, onChange, marked, stemId }: InputProps) {
  return (
    <div className="options">
      <div className="with-unit">
        <input
          {...unaided}
          className="typed"
          aria-label={t("Your answer")}
          aria-describedby={stemId}
          placeholder={answer.skipped ? t("No answer") : undefined}
          maxLength={500}
          readOnly={marked !== undefined}
          data-mark={markOf(marked && marked.score === 1)}
          value={answer.text ?? ""}
          onChange={(event) => onChange({ text: event.currentTarget.value })}
        />
        {prompt.unit && <span>{prompt.unit}</span>}
      </div>
      {marked && marked.score < 1 && (
        <p className="key">{t("Right answer: {{answer}}", { answer: marked.key.text ?? "" })}</p>
      )}
    </div>
  );
}

export function countWords(text: string): number {
  return [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)].filter((part) => part.isWordLike)
    .length;
}

export function Essay({ prompt, answer, onChange, marked, stemId }: InputProps) {
  const count = countWords(answer.text ?? "");
  return (
    <div className="options">
      <textarea
        {...unaided}
        className="typed"
        rows={marked ? 6 : 10}
        aria-label={t("Your answer")}
        aria-describedby={stemId}
        maxLength={50_000}
        readOnly={marked !== undefined}
        value={answer.text ?? ""}
        onChange={(event) => onChange({ text: event.currentTarget.value })}
      />
      <p className="hint">
        {prompt.words
          ? t("{{count}} of about {{words}} words", { count, words: prompt.words })
          : plural(count, "{{count}} word", "{{count}} words")}
      </p>
    </div>
  );
}
