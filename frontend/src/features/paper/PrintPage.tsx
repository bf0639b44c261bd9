import { Button, SegmentedControl, Select } from "@mantine/core";
import { useParams } from "@tanstack/react-router";
import { useState } from "react";
import { api, byId } from "@/api/queries";
import type { PaperForm } from "@/api/schema";
import { decimal, t } from "@/i18n";
import { Page } from "@/ui/Page";
import classes from "./Paper.module.css";
import { PrintedQuestion, pointsText } from "./PrintedQuestion";

/** The forms or their keys, laid out for a printer. They are never printed together. */
export function PrintPage() {
  const { assignmentId } = useParams({ from: "/app/assignments/$assignmentId/paper/print" });
  const { assignment, forms } = api.useSuspenseQuery("get", "/api/v1/assignments/{id}/paper", byId(assignmentId)).data;
  const [part, setPart] = useState("forms");
  const [only, setOnly] = useState("all");
  return (
    <Page
      title={t("Print")}
      back={{ label: t("On paper"), link: { to: "/assignments/$assignmentId/paper", params: { assignmentId } } }}
      actions={
        <>
          <SegmentedControl
            aria-label={t("What to print")}
            value={part}
            onChange={setPart}
            data={[
              { value: "forms", label: t("Questions") },
              { value: "keys", label: t("Answer keys") },
            ]}
          />
          <Select
            aria-label={t("Form")}
            w={130}
            value={only}
            onChange={(label) => setOnly(label ?? "all")}
            data={[
              { value: "all", label: t("All forms") },
              ...forms.map(({ label }) => ({ value: label, label: t("Form {{label}}", { label }) })),
            ]}
          />
          <Button onClick={() => print()}>{t("Print")}</Button>
        </>
      }
    >
      <div>
        {forms
          .filter(({ label }) => only === "all" || label === only)
          .map((form) => (
            <article key={form.label} className={classes.sheet}>
              <header>
                <h2 dir="auto">{assignment.test_name}</h2>
                <b>
                  {part === "keys"
                    ? t("Key to form {{label}}", { label: form.label })
                    : t("Form {{label}}", { label: form.label })}
                </b>
              </header>
              <p>{`${assignment.class_name} · ${pointsText(form.points)}`}</p>
              {part === "keys" ? <AnswerKey form={form} /> : <Questions form={form} />}
            </article>
          ))}
      </div>
    </Page>
  );
}

function Questions({ form: { questions } }: { form: PaperForm }) {
  return (
    <>
      <p className={classes.line}>{t("Name")}</p>
      {questions.map((question, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a form never changes.
        <PrintedQuestion key={place} question={question} before={questions[place - 1]} />
      ))}
    </>
  );
}

function AnswerKey({ form: { questions } }: { form: PaperForm }) {
  return (
    <table>
      <thead>
        <tr>
          <th>{t("Question")}</th>
          <th>{t("Answer")}</th>
          <th>{t("Points")}</th>
        </tr>
      </thead>
      <tbody>
        {questions
          .filter(({ number }) => number > 0)
          .map(({ number, key, points, by_hand }) => (
            <tr key={number}>
              <td>{number}</td>
              <td dir="auto">{[key, by_hand && t("(marked by hand)")].filter(Boolean).join(" ")}</td>
              <td>{decimal(points)}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
