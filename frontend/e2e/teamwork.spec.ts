import { button, choose, expect, field, goTo, inspect, link, test } from "./fixtures";

const square = /^A square has a perimeter/;

test("a department reviews, compares, restores and tidies its items", async ({ signInAs }) => {
  const reviewer = await signInAs("Reviewer");
  await expect(link(reviewer, square)).toBeVisible();
  await inspect(reviewer, "review-queue");
  await link(reviewer, square).click();
  await button(reviewer, /^Version 2/).click();
  await expect(reviewer.locator("del")).toHaveText("shape");
  await expect(reviewer.locator("ins")).toHaveText("square");
  await field(reviewer, "Your comment").fill("Clear now.");
  await button(reviewer, "Add the comment").click();
  await expect(reviewer.getByText("Ruth Lindqvist, on version 2")).toBeVisible();
  await inspect(reviewer, "review-item");
  const address = reviewer.url();
  await button(reviewer, "Approve").click();
  await expect(link(reviewer, /hexagon/)).toBeVisible();
  await expect(link(reviewer, square)).toHaveCount(0);

  const page = await signInAs("Teacher");
  const tab = await page.context().newPage();
  for (const open of [page, tab]) await open.goto(address);
  await expect(link(page, "Shapes quiz")).toBeVisible();
  await page.getByRole("textbox", { name: "Question", exact: true }).fill("Mine");
  await button(tab, /^Version 1/).click();
  await button(tab, "Restore this version").click();
  await button(tab, "Save").click();
  await expect(tab.getByText("Saved as version 3.")).toBeVisible();
  await button(page, "Save").click();
  await expect(page.getByText("Someone saved this item while you were editing")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Question", exact: true })).toHaveText("Mine");

  await link(page, "Shapes").click();
  await page.getByRole("searchbox").fill("fen");
  await expect(page.getByRole("row")).toHaveCount(3);
  await field(page, "Choose all on this page").check();
  await inspect(page, "bulk");
  await button(page, "Add a tag").click();
  await page.getByRole("dialog").getByRole("combobox").fill("Outdoors");
  await page.keyboard.press("Enter");
  await expect(page.getByText("#outdoors")).toHaveCount(2);
  await field(page, "Choose all on this page").check();
  await button(page, "Retire").click();
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await choose(page, "Status", "Retired");
  await expect(page.getByRole("row")).toHaveCount(3);

  await link(page, "Curriculum").click();
  await button(page, "More for Sides and corners").click();
  await page.getByRole("menuitem", { name: "Teaching note" }).click();
  await page.getByRole("textbox", { name: "Teaching note" }).fill("Count the corners.");
  await button(page, "Save").click();
  await expect(page.getByRole("img", { name: "Has a teaching note" })).toHaveCount(2);

  await goTo(page, "Item banks");
  await link(page, "Fractions").click();
  await link(page, "Coverage").click();
  await expect(link(page, "Comparing, Hard: 2")).toBeVisible();
  await inspect(page, "coverage");
  await link(page, "Comparing, Hard: 2").click();
  await expect(page.getByRole("row")).toHaveCount(3);
});
