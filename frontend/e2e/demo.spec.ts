import { button, expect, goTo, inspect, link, test } from "./fixtures";

test("a teacher finds every screen of the sample school filled", async ({ signInAs }) => {
  const page = await signInAs("Teacher");
  await expect(link(page, "Fractions check-up · 6 Birch")).toBeVisible();
  await inspect(page, "demo-home");

  await link(page, "Fractions check-up · 6 Birch").click();
  await expect(page.getByText("Includes simulated attempts")).toBeVisible();
  await expect(page.getByRole("row", { name: /Ada Okafor/ })).toContainText("not started");
  await inspect(page, "demo-class-result");
  await button(page, "Use dark colours").click();
  await inspect(page, "demo-class-result-dark");

  await link(page, "Bruno Silva").click();
  await expect(page.getByText("Simulated", { exact: true })).toBeVisible();
  await expect(page.getByRole("group", { name: "Question 1", exact: true })).toBeVisible();
  await expect(page.locator("math").first()).toBeVisible();
  await inspect(page, "demo-attempt-dark");

  await goTo(page, "Item banks");
  await link(page, "Fractions").click();
  await expect(page.getByRole("group", { name: "Topic: Calculating" })).toContainText("45%");
  await inspect(page, "demo-curriculum-dark");
  await button(page, "Use light colours").click();
  await link(page, "Items").click();
  await page.getByRole("searchbox").fill("PIZZA");
  await expect(link(page, /pizza/)).toBeVisible();
  await page.getByRole("searchbox").clear();
  await expect(page.getByText(/, calibrated$/).first()).toBeVisible();
  await inspect(page, "demo-items");
  await link(page, /pizza/).click();
  await button(page, "Set a, b, c and s exactly").click();
  await expect(page.getByRole("region", { name: "What the student sees" }).getByRole("radio")).toHaveCount(4);
  await inspect(page, "demo-item");
});

test("a reviewer reads a shared bank and can change nothing", async ({ signInAs }) => {
  const page = await signInAs("Reviewer");
  await link(page, "English grammar").click();
  await expect(page.getByRole("group", { name: "Concept: Plurals" }).getByLabel("Name")).not.toBeEditable();
  await expect(link(page, "New item")).toHaveCount(0);
  await page.goto("/classes");
  await expect(page.getByRole("alert")).toContainText("You do not have permission");
});
