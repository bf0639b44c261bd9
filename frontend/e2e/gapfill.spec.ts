import { button, choose, expect, field, goTo, inspect, link, test } from "./fixtures";

const errors = `sentence,error,correction,type
My friend Masha is good in maths and she go to a club.,in,at,Prepositions
My friend Masha is good in maths and she go to a club.,go,goes,Agreement
The price of a ticket depends from the time of day.,from,on,Prepositions
This row is wrong.,missing,found,Word choice`;

test("a corpus of errors is imported, browsed and made into items", async ({ signInAs }) => {
  const page = await signInAs("Teacher", { colorScheme: "dark" });
  await goTo(page, "Gap-fill");
  await link(page, "Import a corpus").click();
  await field(page, "File").setInputFiles({ name: "Year 8.csv", mimeType: "text/csv", buffer: Buffer.from(errors) });
  await expect(page.getByText("“missing” is not in the sentence.")).toBeVisible();
  await inspect(page, "gapfill-import");
  await button(page, "Import").click();
  await choose(page, "Types of error", "Prepositions (2)");
  await page.getByRole("searchbox").fill("good");
  await expect(page.getByRole("table", { name: "Sentences" }).getByRole("row")).toHaveCount(2);
  await inspect(page, "gapfill-corpus");
  await page.getByRole("searchbox").fill("in");
  await button(page, "New exercise").click();
  await inspect(page, "gapfill-plan");
  await button(page, "Review the gaps").click();

  await expect(page.getByText("This may name a real person: Masha.")).toBeVisible();
  await expect(page.getByRole("list", { name: "Distractors" }).getByRole("listitem").first()).toContainText(
    "The learner wrote this",
  );
  await inspect(page, "gapfill-review-dark");
  await button(page, "Edit the sentence").click();
  await field(page, "Sentence").fill("My sister is good ___ maths.");
  await button(page, "Save").click();
  await expect(page.getByText("This may name a real person")).toBeHidden();
  await button(page, "Accept").click();
  await choose(page, "Item bank", /^English/);
  await inspect(page, "gapfill-concepts");
  await button(page, "Add 1 item").click();
  await link(page, "Open the bank").click();
  await link(page, /My sister is good/).click();
  await expect(page.getByRole("region", { name: "Source" })).toContainText("Masha is good in maths");

  await button(page, "Suggest distractors").click();
  const suggestions = page.getByRole("group", { name: "Suggestions" }).getByRole("button");
  const word = await suggestions.first().locator("bdi").innerText();
  await page.setViewportSize({ width: 1280, height: 1400 });
  await inspect(page, "gapfill-editor");
  await suggestions.first().click();
  await expect(field(page, "Option 5")).toHaveText(word);

  await goTo(page, "Gap-fill");
  await link(page, "Suggestions").click();
  await expect(page.getByText(/^Last on/)).toBeVisible();
  await inspect(page, "gapfill-learning");
});
