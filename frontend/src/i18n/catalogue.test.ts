import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const source = join(import.meta.dirname, "..");
const fileOf = (part: string) => join(import.meta.dirname, "es", `${part}.json`);
const read = (part: string): Record<string, string> => JSON.parse(readFileSync(fileOf(part), "utf8"));

/** Where the texts are among the arguments of each translating function. */
const textPlaces: Record<string, number[]> = { t: [0], plural: [1, 2] };
const spokenAttributes = /^(aria-label|alt|title|label|placeholder|description|hint)$/;

function scan() {
  const found = { player: new Set<string>(), app: new Set<string>(), untranslatable: [] as string[] };
  for (const name of readdirSync(source, { recursive: true, encoding: "utf8" })) {
    if (!/\.tsx?$/.test(name) || /^i18n|\.(test|d)\.ts$/.test(name)) continue;
    const file = ts.createSourceFile(name, readFileSync(join(source, name), "utf8"), ts.ScriptTarget.Latest);
    const texts = /^(player|question|api)\b/.test(name) ? found.player : found.app;
    const refuse = (node: ts.Node) => found.untranslatable.push(`${name}: ${node.getText(file)}`);
    const visit = (node: ts.Node): void => {
      if (ts.isCallExpression(node) && ts.isIdentifier(node.expression)) {
        for (const place of Object.hasOwn(textPlaces, node.expression.text)
          ? (textPlaces[node.expression.text] ?? [])
          : []) {
          const text = node.arguments[place];
          if (text && ts.isStringLiteralLike(text)) texts.add(text.text);
          else refuse(node);
        }
      } else if (ts.isJsxAttribute(node) && spokenAttributes.test(node.name.getText(file))) {
        if (
          node.initializer &&
          ts.isStringLiteral(node.initializer) &&
          /^[a-z ]{4}/i.test(node.initializer.text) &&
          !node.initializer.text.includes("://")
        )
          refuse(node);
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  for (const text of found.player) found.app.delete(text);
  return found;
}

const found = scan();

test("every text is a constant that goes through the catalogue", () => {
  expect(found.untranslatable).toEqual([]);
});

test.each(["player", "app"] as const)("the %s catalogue lists its texts, and no others", (part) => {
  const texts = [...found[part]].sort();
  if (process.env.UPDATE_CATALOGUES) {
    const known = { ...read("server"), ...read("app"), ...read("player") };
    const updated = Object.fromEntries(texts.map((text) => [text, known[text] ?? ""]));
    writeFileSync(fileOf(part), `${JSON.stringify(updated, null, 2)}\n`);
  }
  expect(Object.keys(read(part)).sort(), "run `make catalogues`").toEqual(texts);
});

const parameters = (text: string) => [...new Set(text.match(/{{.*?}}/g))].sort().join();

test.each(["player", "app", "server"])("each %s text is translated, with the same parameters", (part) => {
  const faulty = Object.entries(read(part)).filter(
    ([english, spanish]) => !spanish || parameters(english) !== parameters(spanish),
  );
  expect(faulty).toEqual([]);
});
