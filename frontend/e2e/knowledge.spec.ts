import { button, choose, expect, field, goTo, inspect, link, test } from "./fixtures";

test("a teacher sees who is behind and assigns practice, which a student starts with one click", async ({
  signInAs,
}) => {
  const page = await signInAs("Teacher");
  await goTo(page, "Classes");
  await link(page, "6 Birch").click();
  await link(page, "Knowledge").click();
  await expect(page.getByText(/^Model: Logistic regression/)).toBeVisible();
  await inspect(page, "knowledge-class");
  await page.getByRole("table", { name: "Students" }).getByRole("link").first().click();
  await expect(page.getByRole("columnheader", { name: /Fractions check-up/ })).toBeVisible();
  await inspect(page, "knowledge-student");
  await button(page, "Use dark colours").click();
  await inspect(page, "knowledge-student-dark");
  await page.goBack();

  await button(page, "Assign recommended practice").click();
  await choose(page, "Choose each question by", "Taking the concepts in turn");
  await field(page, "Questions each time").fill("5");
  await inspect(page, "knowledge-assign");
  await button(page, "Assign").click();
  await expect(page.getByText("The practice is assigned.")).toBeVisible();

  const student = await signInAs("Student", { viewport: { width: 380, height: 800 } });
  await expect(student.getByRole("region", { name: "Fractions: practice for you" })).toBeVisible();
  const recommended = student.getByRole("region", { name: "Recommended practice" });
  await expect(recommended).toBeVisible();
  await inspect(student, "knowledge-home");
  await recommended.getByRole("button", { name: "Fractions" }).click();
  await expect(student.getByRole("heading", { name: "Fractions: practice for you" })).toBeVisible();
  await expect(button(student, "Stop")).toBeVisible();
});

test("a teacher trains the model and sets prerequisites", async ({ signInAs }) => {
  const page = await signInAs("Teacher");
  await goTo(page, "Item banks");
  await link(page, "Fractions").click();
  await link(page, "Knowledge").click();
  await expect(page.getByText(/^Version 1,/)).toBeVisible();
  await button(page, "Train now").click();
  await expect(page.getByText(/^Version 2,/)).toBeVisible({ timeout: 30_000 });

  await button(page, "Add a prerequisite").click();
  await choose(page, "Learn first", /^Parts of a whole/);
  await choose(page, "Before", /^Mixed numbers/);
  await button(page, "Add").click();
  const row = page.getByRole("table", { name: "Prerequisites" }).getByRole("row", { name: /Mixed numbers/ });
  await expect(row).toContainText("In use");
  await inspect(page, "knowledge-bank");
  await row.getByRole("button", { name: "Remove" }).click();
  await expect(row).toHaveCount(0);
});
