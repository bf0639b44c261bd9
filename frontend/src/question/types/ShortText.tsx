import { t } from "@/i18n";
import type { InputProps } from "./input";

export function ShortText({ answer, onChange, marked, stemId }: InputProps) {
  return (
    <div className="options">
      <input
        className="typed"
        aria-label={t("Your answer")}
        aria-describedby={stemId}
        placeholder={answer.skipped ? t("No answer") : undefined}
        dir="auto"
        maxLength={500}
        autoComplete="off"
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
        readOnly={marked !== undefined}
        data-mark={marked && (marked.score === 1 ? "right" : "wrong")}
        value={answer.text ?? ""}
        onChange={(event) => onChange({ text: event.currentTarget.value })}
      />
      {marked && marked.score < 1 && (
        <p className="key">{t("Right answer: {{answer}}", { answer: marked.key.text ?? "" })}</p>
      )}
    </div>
  );
}
