import type { ItemPrompt, PaperQuestion } from "@/api/schema";
import { plural, t } from "@/i18n";
import { Html } from "@/question/Html";
import classes from "./Paper.module.css";

export const pointsText = (points: number) => plural(points, "{{count}} point", "{{count}} points");

const directions: Record<string, string> = {
  choice: t("Circle one letter."),
  listening: t("Listen, and circle one letter."),
  multi_choice: t("Circle every right letter."),
  true_false: t("Circle one."),
  matching: t("Write a letter beside each."),
  ordering: t("Write the letters in the right order."),
  speaking: t("Say your answer to the teacher."),
};

/** One question on paper, under its section and passage where these begin. */
export function PrintedQuestion({ question, before }: { question: PaperQuestion; before?: PaperQuestion }) {
  const { number, section, points, prompt } = question;
  const { passage } = prompt;
  return (
    <>
      {section && section !== before?.section && <h3 dir="auto">{section}</h3>}
      {passage && passage.text !== before?.prompt.passage?.text && (
        <div className={classes.passage}>
          <b dir="auto">{passage.title}</b>
          <Html html={passage.text} />
        </div>
      )}
      <div className={classes.question}>
        <b>{number > 0 && `${number}.`}</b>
        <div>
          <Html html={prompt.stem} />
          {number > 0 && (
            <>
              <small>{[directions[prompt.type], `(${pointsText(points)})`].filter(Boolean).join(" ")}</small>
              <Room prompt={prompt} />
            </>
          )}
        </div>
      </div>
    </>
  );
}

function Room({ prompt }: { prompt: ItemPrompt }) {
  const { type, options, parts, gaps, text = "", unit, words } = prompt;
  if (type === "speaking") return null;
  if (type === "true_false") return <p className={classes.either}>{[t("True"), t("False")].join("  /  ")}</p>;
  if (type === "essay") {
    const wordsOnALine = 10;
    return (
      <>
        {words && <small> {t("About {{words}} words.", { words })}</small>}
        {Array.from({ length: Math.ceil((words ?? 100) / wordsOnALine) }, (_, line) => line).map((line) => (
          <p key={line} className={classes.line} />
        ))}
      </>
    );
  }
  if (gaps) {
    const bank = gaps.find(({ kind }) => kind === "bank")?.words;
    return (
      <>
        <Html html={text.replace(/\[\[(\d+)\]\]/g, "($1)&nbsp;______________")} className={classes.gaps} />
        {bank && <p dir="auto">{t("Words: {{words}}", { words: bank.join(" · ") })}</p>}
        {gaps
          .map(({ kind, words = [] }, place) => kind === "select" && `(${place + 1}) ${words.join(" / ")}`)
          .map(
            (line) =>
              line && (
                <p key={line} dir="auto">
                  {line}
                </p>
              ),
          )}
      </>
    );
  }
  return (
    <div className={parts && classes.beside}>
      {parts && <Listed items={parts} className={classes.parts} />}
      {options.length > 0 && <Listed items={options} className={classes.options} />}
      {(options.length === 0 || type === "ordering") && (
        <p className={classes.line} data-unit>
          {unit}
        </p>
      )}
    </div>
  );
}

function Listed({ items, className }: { items: string[]; className?: string }) {
  return (
    <ol className={className}>
      {items.map((html, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two steps may read the same.
        <li key={place}>
          <Html html={html} />
        </li>
      ))}
    </ol>
  );
}
