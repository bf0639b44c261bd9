import { expect, test } from "vitest";
import { markText, parsePasted, tenths } from "./marks";

test("zero, blank and excused read differently", () => {
  expect(["0", "", "EX", "17 B+"].map(markText)).toEqual(["0", "", "Excused", "B+ (17)"]);
});

test("pasted cells keep their blanks", () => {
  expect(parsePasted("1\t\r\n\r\n\t 2 \r\n")).toEqual([["1", ""], [""], ["", "2"]]);
});

test("full marks and extra credit fall in the top step", () => {
  expect(tenths([0, (0.7 / 1) * 100, 100, 110])).toEqual([1, 0, 0, 0, 0, 0, 0, 1, 0, 2]);
});
