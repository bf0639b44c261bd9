import type { DistractorSuggestion, ExerciseDraft, ExerciseReview } from "@/api/schema";

export const maxDistractors = 8;

function without(review: ExerciseReview, word: string): ExerciseReview {
  const others = (words: string[]) => words.filter((other) => other !== word);
  const { distractors, also_correct, dropped } = review;
  return { ...review, distractors: others(distractors), also_correct: others(also_correct), dropped: others(dropped) };
}

/** The suggestions that are not in use: the sure ones, then the doubtful, then those swapped away. */
export function spare({ review, proposal }: ExerciseDraft): DistractorSuggestion[] {
  const rank = ({ text, doubt }: DistractorSuggestion) => 2 * (review.dropped.indexOf(text) + 1) + (doubt ? 1 : 0);
  return proposal.suggestions
    .filter(({ text }) => !review.distractors.includes(text) && !review.also_correct.includes(text))
    .sort((a, b) => rank(a) - rank(b));
}

/** Moves a word to one of the review's lists. */
export function put(
  review: ExerciseReview,
  word: string,
  list: "distractors" | "also_correct" | "dropped",
): ExerciseReview {
  const rest = without(review, word);
  return { ...rest, [list]: [...rest[list], word] };
}

/** Moves a distractor to another list, and gives its place to the next suggestion. */
export function replace(draft: ExerciseDraft, place: number, list: "also_correct" | "dropped"): ExerciseReview {
  const old = draft.review.distractors[place];
  if (old === undefined) return draft.review;
  const next = spare(draft)[0]?.text;
  const moved = put(draft.review, old, list);
  return next === undefined
    ? moved
    : { ...without(moved, next), distractors: draft.review.distractors.with(place, next) };
}
