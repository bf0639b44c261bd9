import { expect, test } from "vitest";
import type { RubricDefinition } from "@/api/schema";
import {
  addCriterion,
  addLevel,
  addWord,
  removeCriterion,
  removeWord,
  replaced,
  ruleFor,
  withCriteria,
  withScale,
} from "./edit";
import { sentence } from "./phrases";
import { convert, move, partition } from "./shapes";

const range = { min: 0, max: 100 };
const shape = { kind: "gaussian" as const, points: [0, 1] };
const words = partition(
  ["Poor", "Average", "Good"].map((name) => ({ id: name, name, shape })),
  [0, 60, 100],
  range,
);
const points = (list: typeof words) => list.map((word) => word.shape.points);

const rubric: RubricDefinition = {
  ...range,
  inference: "tsk",
  criteria: ["A", "B"].map((id) => ({ id, name: id, weight: 1, words, ...range })),
  levels: words.map((word, k) => ({ ...word, from: 40 * k, value: [0, 60, 100][k] ?? 0 })),
  rules: ["A", "B"].flatMap((id) => words.map((word) => ruleFor(id, word.id, word.id))),
};

test("a peak takes its neighbours' feet along, unless they are let go", () => {
  const handle = { word: 1, point: 1 };
  expect(points(move(words, handle, 45, range, true))).toEqual([
    [0, 0, 0, 45],
    [0, 45, 100],
    [45, 100, 100, 100],
  ]);
  expect(points(move(words, handle, 45, range, false))).toEqual([
    [0, 0, 0, 60],
    [0, 45, 100],
    [60, 100, 100, 100],
  ]);
});

test("a corner stops at the next one", () => {
  expect(points(move(words, { word: 2, point: 1 }, 10, range, true))[2]).toEqual([60, 60, 100, 100]);
});

test("an end word keeps full marks when its kind changes", () => {
  expect(words.map((word) => convert(word.shape, "gaussian", range).points[0])).toEqual([0, 60, 100]);
});

test("a criterion's rules follow its weight", () => {
  const weighted = withCriteria(rubric, replaced(rubric.criteria, 1, { weight: 4 }));
  expect(weighted.rules.map(({ weight }) => weight)).toEqual([0.25, 0.25, 0.25, 1, 1, 1]);
});

test("a new criterion brings its rules, and takes them away again", () => {
  const more = addCriterion(rubric);
  expect(more.rules.slice(6).map((rule) => sentence(more, rule))).toContain(
    "If Criterion 3 is Good, the grade is Good.",
  );
  expect(points(more.criteria[2]?.words as typeof words)).toEqual(points(words));
  expect(removeCriterion(more, more.criteria[2]?.id ?? "").rules).toEqual(rubric.rules);
});

test("a new word leaves no mark without a rule", () => {
  const more = addWord(rubric, 0);
  expect(more.criteria[0]?.words[1]?.shape.points).toEqual([0, 30, 60]);
  expect(more.rules).toHaveLength(7);
  expect(removeWord(more, 0, 1)).toEqual(rubric);
});

test("levels follow the scale", () => {
  expect(withScale(addLevel(rubric), { min: 1, max: 6 }).levels.map(({ from, value }) => [from, value])).toEqual([
    [1, 1],
    [2, 2.5],
    [3, 4],
    [5, 6],
  ]);
});
