import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { body, client } from "@/api/client";
import type { Exercise, ExerciseDraft } from "@/api/schema";
import { notifyError } from "@/ui/notify";

/** An exercise's drafts. A change shows at once and is saved in turn; one that is refused stays on screen as pending. */
export function useReview(exercise: Exercise) {
  const [changed, setChanged] = useState<Record<number, ExerciseDraft>>({});
  const [unsaved, setUnsaved] = useState(0);
  const amend = (position: number, part: Partial<ExerciseDraft>) =>
    setChanged((all) => ({ ...all, [position]: { ...(all[position] as ExerciseDraft), ...part } }));
  const saving = useMutation({
    scope: { id: `exercise:${exercise.id}` },
    meta: { quiet: true },
    mutationFn: ({ position, state, review }: ExerciseDraft) =>
      body(
        client.PUT("/api/v1/exercises/{id}/drafts/{position}", {
          params: { path: { id: exercise.id, position } },
          body: { state, review },
        }),
      ),
    onSuccess: ({ position, names }) => amend(position, { names }),
    onError: (error, { position }) => {
      notifyError(error);
      amend(position, { state: "pending" });
    },
    onSettled: () => setUnsaved((count) => count - 1),
  });
  return {
    drafts: exercise.drafts.map((draft) => (draft.item_id ? draft : (changed[draft.position] ?? draft))),
    saved: unsaved === 0,
    save(draft: ExerciseDraft) {
      setChanged((all) => ({ ...all, [draft.position]: draft }));
      setUnsaved((count) => count + 1);
      saving.mutate(draft);
    },
  };
}
