import { toBase64 } from "@/api/base64";
import { ApiError } from "@/api/client";
import type { CorpusfileFile, Exercise, ExerciseRule } from "@/api/schema";
import { t } from "@/i18n";

export type Format = Exercise["format"];
export type By = NonNullable<ExerciseRule["by"]>;

export const formats: { value: Format; label: string }[] = [
  { value: "choice", label: t("Single choice") },
  { value: "typed", label: t("Typed") },
  { value: "bank", label: t("Word bank") },
  { value: "form", label: t("Word form") },
];

export const rules: { value: By; label: string; needsEnglish?: boolean }[] = [
  { value: "mixed", label: t("The best words") },
  { value: "vocabulary", label: t("Vocabulary"), needsEnglish: true },
  { value: "prepositions", label: t("Prepositions"), needsEnglish: true },
  { value: "articles", label: t("Articles"), needsEnglish: true },
  { value: "verb_forms", label: t("Verb forms"), needsEnglish: true },
  { value: "list", label: t("Words from my list") },
  { value: "nth", label: t("Every nth word") },
];

const otherClasses: Record<string, string> = {
  grammar_words: t("Grammar words"),
  word_forms: t("Word forms"),
  "": t("Other errors"),
};

/** Names a word class, or a corpus's type of error. */
export function className(key: string): string {
  const named = rules.find(({ value, needsEnglish }) => needsEnglish && value === key)?.label;
  return named ?? new Map(Object.entries(otherClasses)).get(key) ?? key.replaceAll("_", " ");
}

export const backToExercises = { label: t("Gap-fill"), link: { to: "/gap-fill" } } as const;
export const backToCorpora = { label: t("Corpora"), link: { to: "/gap-fill/corpora" } } as const;

const maxMegabytes = 128;

export async function encodeFiles(files: File[]): Promise<CorpusfileFile[]> {
  if (files.reduce((sum, file) => sum + file.size, 0) > maxMegabytes * 2 ** 20) {
    throw new ApiError(t("A corpus holds at most {{limit}} MB, once unpacked.", { limit: maxMegabytes }), "too_large");
  }
  return Promise.all(files.map(async (file) => ({ name: file.name, data: await toBase64(file) })));
}
