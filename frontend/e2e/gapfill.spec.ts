import { button, choose, expect, field, goTo, inspect, link, test } from "./fixtures";

const article = `Life after dark

When most people go to bed, a different city wakes up. Bakers start work at three in the morning so that the bread is fresh for breakfast. People who ignore the need for sleep often suffer from headaches.

Animals have also learned to take advantage of the quiet hours. Several cities are now trying to reduce light pollution in order to protect wildlife.`;

const errors = `sentence,error,correction,type
My friend Masha is good in maths and she go to a club.,in,at,Prepositions
My friend Masha is good in maths and she go to a club.,go,goes,Agreement
The price of a ticket depends from the time of day.,from,on,Prepositions
This row is wrong.,missing,found,Word choice`;

test("a teacher pastes an article, reviews it by keyboard and assigns it", async ({ signInAs }) => {
  const page = await signInAs("Teacher");
  await goTo(page, "Gap-fill");
  await inspect(page, "gapfill-exercises");
  await link(page, "New exercise").click();
  await field(page, "Text").fill(article);
  await inspect(page, "gapfill-text");
  await button(page, "Choose the gaps").click();
  await choose(page, "Choose", "Words from my list");
  await field(page, "Words").fill("suffer, protect");
  await expect(button(page, "Review 2 gaps")).toBeEnabled();
  await button(page, "advantage").click();
  await expect(page.getByRole("button", { pressed: true })).toHaveText(["suffer", "advantage", "protect"]);
  await inspect(page, "gapfill-gaps");
  await button(page, "Review 3 gaps").click();

  const distractors = page.getByRole("list", { name: "Distractors" }).getByRole("listitem");
  await expect(distractors).toHaveCount(3);
  const first = await distractors.first().innerText();
  await page.keyboard.press("1");
  await expect(distractors.first()).not.toHaveText(first, { useInnerText: true });
  await page.keyboard.press("Shift+Digit2");
  await expect(page.getByText("Also correct, so not offered:")).toBeVisible();
  await page.keyboard.press("t");
  await page.keyboard.type("borrow\n");
  await expect(distractors.last()).toContainText("borrow");
  await inspect(page, "gapfill-review");
  await page.keyboard.press("Enter");
  await expect(page.getByText("of the quiet hours")).toBeVisible();
  await page.keyboard.press("r");
  await expect(page.getByText("2 of 3 reviewed")).toBeVisible();
  await page.keyboard.press("a");

  await field(page, "Name of the new bank").fill("Reading");
  await inspect(page, "gapfill-add");
  await button(page, "Add 2 items").click();
  await page.getByRole("checkbox").first().check();
  await inspect(page, "gapfill-assign");
  await button(page, "Create and assign").click();
  await expect(page).toHaveURL(/tests\/\d+/);

  const student = await signInAs("Student");
  await student.getByRole("link", { name: /Life after dark/ }).click();
  await expect(student.getByText("often _____ from headaches")).toBeVisible();
  await expect(student.getByText("borrow")).toBeVisible();
});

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
