import { expect, test } from "vitest";
import type { ExerciseDraft } from "@/api/schema";
import { replace } from "./review";

const why = { template: "" };
const draft: ExerciseDraft = {
  position: 0,
  state: "pending",
  names: [],
  review: { before: "", after: "", difficulty: 0, distractors: ["in", "on"], also_correct: [], dropped: [] },
  proposal: {
    key: "at",
    class: "",
    start: 0,
    source: { name: "" },
    suggestions: [
      { text: "in", why },
      { text: "on", why },
      { text: "by", why, doubt: why },
      { text: "of", why },
    ],
  },
};

test("swapping goes through the sure words, then the doubtful, and comes round again", () => {
  let current = draft;
  const seen = [1, 2, 3, 4].map(() => {
    current = { ...current, review: replace(current, 0, "dropped") };
    return current.review.distractors.join();
  });
  expect(seen).toEqual(["of,on", "by,on", "in,on", "of,on"]);
});

test("a word that is also correct leaves the distractors", () => {
  expect(replace(draft, 1, "also_correct")).toMatchObject({ distractors: ["in", "of"], also_correct: ["on"] });
});
