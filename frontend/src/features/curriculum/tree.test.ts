import { expect, test } from "vitest";
import type { TreeNode } from "@/api/schema";
import { dropOn, stepFrom } from "./tree";

const node = (id: number, parent_id: number, level: TreeNode["level"]) => ({
  id,
  parent_id,
  level,
  name: "",
  weight: 1,
});
const unit = node(1, 0, "unit");
const [first, second] = [node(2, 1, "topic"), node(5, 1, "topic")];
const [a, b, c] = [node(3, 2, "concept"), node(4, 2, "concept"), node(6, 5, "concept")];
const nodes = [unit, first, a, b, second, c];

test("a step swaps siblings, and crosses into the next parent at the edge", () => {
  expect(stepFrom(nodes, a, 1)).toEqual({ parent_id: 2, position: 1 });
  expect(stepFrom(nodes, b, 1)).toEqual({ parent_id: 5, position: 0 });
  expect(stepFrom(nodes, c, -1)).toEqual({ parent_id: 2, position: 2 });
});

test("nothing moves past either end", () => {
  expect([stepFrom(nodes, a, -1), stepFrom(nodes, c, 1), stepFrom(nodes, unit, 1)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("a drop keeps the levels", () => {
  expect(dropOn(nodes, c, b)).toEqual({ parent_id: 2, position: 1 });
  expect(dropOn(nodes, a, second)).toEqual({ parent_id: 5, position: 0 });
  expect([dropOn(nodes, a, unit), dropOn(nodes, first, c), dropOn(nodes, a, a)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
