import { body, client } from "@/api/client";
import { byId } from "@/api/queries";
import type {
  ImporterChoices,
  ImporterCommitment,
  ImporterPreview,
  ImporterSummary,
  ImporterUpload,
} from "@/api/schema";
import { plural } from "@/i18n";

/** Where a file goes: into a term, or into the school's people. */
export function destination(termId?: number) {
  const term = byId(termId ?? 0);
  return {
    preview: (upload: ImporterUpload, signal: AbortSignal) =>
      body(
        termId
          ? client.POST("/api/v1/terms/{id}/import-preview", { ...term, body: upload, signal })
          : client.POST("/api/v1/people-import-preview", { body: upload, signal }),
      ),
    commit: (commitment: ImporterCommitment) =>
      body(
        termId
          ? client.POST("/api/v1/terms/{id}/imports", { ...term, body: commitment })
          : client.POST("/api/v1/people-imports", { body: commitment }),
      ),
    list: () => body(termId ? client.GET("/api/v1/terms/{id}/imports", term) : client.GET("/api/v1/people-imports")),
    undo: (id: number, reason: string) =>
      body(
        termId
          ? client.POST("/api/v1/terms/{id}/imports/{import_id}/undoing", {
              params: { path: { id: termId, import_id: id } },
              body: { reason },
            })
          : client.POST("/api/v1/people-imports/{id}/undoing", { ...byId(id), body: { reason } }),
      ),
  };
}

/** What each part of a preview is given. */
export interface StepProps {
  preview: ImporterPreview;
  choices: ImporterChoices;
  choose(change: ImporterChoices): void;
  ofMarks: boolean;
}

export const maxMegabytes = 32;

/** What an import does, in short phrases. Empty if it changes nothing. */
export function effects(s: ImporterSummary, ofMarks: boolean): string[] {
  return [
    s.added > 0 && plural(s.added, "{{count}} new mark", "{{count}} new marks"),
    s.changed > 0 && plural(s.changed, "{{count}} changed mark", "{{count}} changed marks"),
    s.new_columns > 0 && plural(s.new_columns, "{{count}} new column", "{{count}} new columns"),
    s.changed_columns > 0 && plural(s.changed_columns, "{{count}} changed column", "{{count}} changed columns"),
    s.new_people > 0 &&
      (ofMarks
        ? plural(s.new_people, "{{count}} new student", "{{count}} new students")
        : plural(s.new_people, "{{count}} new person", "{{count}} new people")),
    s.changed_people > 0 && plural(s.changed_people, "{{count}} person updated", "{{count}} people updated"),
    s.new_classes > 0 && plural(s.new_classes, "{{count}} new class", "{{count}} new classes"),
    s.enrolments > (ofMarks ? s.new_people : 0) && plural(s.enrolments, "{{count}} enrolment", "{{count}} enrolments"),
  ].filter((phrase) => phrase !== false);
}
