import { expect, test } from "vitest";
import { toCsv } from "./csv";

test("text that looks like a formula stays text, and a negative number stays a number", () => {
  expect(toCsv([["=1+1", " @x", -2, undefined, 'say "hi", twice']])).toBe(`"'=1+1","' @x",-2,,"say ""hi"", twice"\r\n`);
});
