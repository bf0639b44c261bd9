import { button, choose, expect, field, goTo, inspect, link, test, textbox } from "./fixtures";
import { setUp } from "./newSchool";

const article = `Life after dark

When most people go to bed, a different city wakes up. Bakers start work at three in the morning so that the bread is fresh for breakfast. People who ignore the need for sleep often suffer from headaches.

Animals have also learned to take advantage of the quiet hours. Several cities are now trying to reduce light pollution in order to protect wildlife.`;

test("an English teacher goes from an article to what to teach again", async ({ school, visit }) => {
  const page = await setUp(school, visit, "Teresa Molina");

  await test.step("she pastes the article, and reviews it by keyboard", async () => {
    await page.getByRole("link", { name: /^Teaching a language/ }).click();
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
  });

  const codes = page.getByText(/^\w{4}-\w{3}-\w{3}$/);
  await test.step("she adds her class on the way, and is led to its cards", async () => {
    await button(page, "Add a class").click();
    await field(page, "Name").fill("8 Elm");
    await button(page, "Create").click();
    await textbox(page, "Students").fill("Ada Okafor\nBruno Silva");
    await button(page, "Check the list").click();
    await button(page, "Add 2 students").click();
    await expect(field(page, "8 Elm")).toBeChecked();
    await inspect(page, "gapfill-assign");
    await button(page, "Create and assign").click();
    await page.getByRole("link", { name: /^Make sign-in cards for 2 students/ }).click();
    await button(page, "Make 2 cards").click();
    await expect(codes).toHaveCount(2);
  });

  for (const code of await codes.allInnerTexts()) {
    const student = await visit(`${school.url}/sign-in#${code}`);
    await button(student, "Start").click();
    await expect(student.getByText("often _____ from headaches")).toBeVisible();
    await student.getByRole("radio", { name: /borrow$/ }).check();
    await button(student, "Next").click();
    await student.getByRole("radio", { name: /protect$/ }).check();
    await button(student, "Review").click();
    await button(student, "Hand in").click();
    await expect(student.getByText("All done.")).toBeVisible();
  }

  await goTo(page, "Home");
  await link(page, /^Life after dark/).click();
  await expect(page.getByRole("region", { name: "Weakest concepts" })).toContainText("Vocabulary");
  await inspect(page, "story-reteach");
  await link(page, "Answers by item").click();
  await expect(page.getByRole("row").nth(1)).toContainText("from headaches");
});
