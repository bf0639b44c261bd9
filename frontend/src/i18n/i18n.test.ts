import { expect, test } from "vitest";
import { plural, say, t } from ".";

test("a person's text is never read as a template", () => {
  const name = "{{class}} $t(x) <b> $&";
  expect(say({ template: "Added {{name}} to {{class}}.", params: { name, class: "4: Oak" } })).toBe(
    `Added ${name} to 4: Oak.`,
  );
});

test("a parameter may share a name with one of the library's options", () => {
  expect(t("{{count}} in {{context}}", { count: 2, context: "all" })).toBe("2 in all");
});

test("plurals", () => {
  expect([0, 1, 2].map((n) => plural(n, "{{count}} item", "{{count}} items"))).toEqual([
    "0 items",
    "1 item",
    "2 items",
  ]);
});
