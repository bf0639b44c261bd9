import { button, choose, expect, field, goTo, inspect, link, test } from "./fixtures";

const dot = `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60"><circle cx="30" cy="30" r="28" fill="teal"/></svg>`;
const questions = `$CATEGORY: Science/Shapes/Circles

::Shape::[html]<p>What is this?</p><img src\\="data:image/svg+xml;base64,${btoa(dot).replaceAll("=", "")}" alt\\="A shape">{
=A circle#It is round.
~%-50%A square
}

What is \\(\\pi\\), to two places?{#3.14:0.005}

Match each shape to its sides.{=Triangle -> 3 =Square -> 4}

This one is broken {=a ~b
`;

test("a teacher previews, imports, exports and undoes", async ({ signInAs }) => {
  const page = await signInAs("Teacher");
  await goTo(page, "Item banks");
  await button(page, "New bank").click();
  await field(page, "Name").fill("From Moodle");
  await button(page, "Create").click();
  await link(page, "Import and export").click();
  await inspect(page, "interchange-empty");

  await field(page, "File").setInputFiles({
    name: "shapes.gift",
    mimeType: "text/plain",
    buffer: Buffer.from(questions),
  });
  await expect(page.getByRole("region", { name: "Left out" })).toContainText("line 12");
  await expect(page.getByRole("region", { name: "Simplified" })).toContainText("It took points away");
  await expect(page.getByRole("img", { name: "A shape" })).toHaveJSProperty("naturalWidth", 60);
  await expect(page.getByText("It is round.")).toBeVisible();
  await inspect(page, "interchange-preview");
  await button(page, "Import 3 items").click();
  const history = page.getByRole("region", { name: "Earlier imports" });
  await expect(history).toContainText("3 imported · 1 left out");

  await field(page, "Or paste questions here").fill(questions);
  await button(page, "Preview").click();
  await expect(page.getByText("0 new items · 3 already in this bank")).toBeVisible();
  await button(page, "Cancel").click();

  await choose(page, "Format", "Excel");
  await expect(page.getByRole("region", { name: "Export", exact: true })).toContainText("only named");
  await button(page, "Use dark colours").click();
  await inspect(page, "interchange-export-dark");
  const saving = page.waitForEvent("download");
  await link(page, "Download 3 items").click();
  expect((await saving).suggestedFilename()).toBe("From Moodle.xlsx");

  await button(page, "Undo").click();
  await button(page, "Undo the import").click();
  await expect(history).toContainText("Undone");
});
