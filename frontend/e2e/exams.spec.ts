import { button, choose, expect, field, goTo, inspect, link, test } from "./fixtures";

test("a teacher sets an exam, watches it, accepts a late answer and releases the keys", async ({ signInAs }) => {
  const page = await signInAs("Teacher");
  const dialog = page.getByRole("dialog");
  await page.goto("/tests/new");
  await field(page, "Name").fill("Spring exam");
  await page.getByRole("radio", { name: /^Fixed form/ }).click();
  await choose(page, "Item bank", /Fractions/);
  await button(page, "Pick items").click();
  await dialog.getByRole("checkbox").first().check();
  await inspect(page, "exam-pick");
  await button(page, "Add 1 item").click();
  await button(page, "Assemble for me").click();
  await dialog
    .getByRole("checkbox", { name: /items$/ })
    .first()
    .check();
  await field(page, "Questions").and(dialog.locator("input")).fill("3");
  await button(page, "Assemble").click();
  await expect(dialog).toHaveCount(0);
  await button(page, "Add a section").click();
  await button(page, "Draw at random").last().click();
  await dialog.getByRole("combobox").click();
  await page.getByRole("option").first().click();
  await button(page, "Add the draw").click();
  await field(page, /^Points: at random/).fill("2");
  await field(page, "Time limit in minutes").fill("20");
  await field(page, "Access code").fill("Tiger");
  await page.getByRole("region", { name: "Who takes it" }).getByRole("checkbox").first().check();
  await field(page, "Closes").fill("2099-06-01T10:30");
  await expect(page.getByRole("region", { name: "The form" })).toContainText("Questions7Points10");
  await inspect(page, "exam-form");
  await button(page, "Create and assign").click();
  await link(page, "Monitor").click();
  await expect(page.getByText("Closes 1 Jun 2099, 10:30")).toBeVisible();

  const student = await signInAs("Student");
  const card = student.getByRole("region", { name: "Spring exam" });
  await inspect(student, "exam-tasks");
  await card.getByRole("button", { name: "Start" }).click();
  await field(student, "Access code").fill("lion");
  await student.keyboard.press("Enter");
  await expect(student.getByText("That is not the access code.")).toBeVisible();
  await field(student, "Access code").fill("tiger");
  await student.keyboard.press("Enter");
  await student.waitForURL(/play/);
  const attempt = `/api/v1/attempts/${student.url().split("/").pop()}`;
  await student.goto("/");
  const { form } = await (await student.request.get(attempt)).json();
  const { position } = form.find(({ prompt }: { prompt: { type: string } }) => prompt.type === "choice");
  const answer = (choice: number) =>
    student.request.post(`${attempt}/answers`, { data: { position, answer: { choices: [choice] } } });
  await answer(0);

  const row = page.getByRole("row").filter({ hasText: "1 of 7" });
  const act = async (action: string) => {
    await row.getByRole("button").click();
    await page.getByRole("menuitem", { name: action, exact: true }).click();
  };
  await act("Extra time or another date");
  await field(page, "Extra time in every test").fill("50");
  await inspect(page, "exam-arrangement");
  await button(page, "Save").click();
  await expect(row).toContainText("30 min");
  await act("Add time");
  await dialog.getByRole("button", { name: "Add time" }).click();
  await expect(row).toContainText("35 min");
  await button(page, "Pause all").click();
  await expect(row).toContainText("Paused");
  await button(page, "Resume all").click();
  await act("Hand in");
  await dialog.getByRole("button", { name: "Hand in" }).click();
  await expect(row).toContainText("Handed in by a teacher");
  await answer(1);
  await expect(button(page, "Accept")).toBeVisible();
  await inspect(page, "exam-monitor");
  await button(page, "Accept").click();
  await expect(page.getByRole("region", { name: "Late answers" })).toHaveCount(0);

  await student.reload();
  await card.getByRole("link", { name: "My results" }).click();
  await expect(student.getByText("The right answers will appear here")).toBeVisible();
  await button(page, "Release keys").click();
  await button(page, "Release").click();
  await expect(button(page, "Take keys back")).toBeVisible();
  await student.emulateMedia({ colorScheme: "dark" });
  await student.reload();
  await expect(student.getByRole("group", { name: "Question 7" })).toBeVisible();
  await inspect(student, "exam-keys");

  await goTo(page, "Tests");
  await link(page, "Fractions exam").click();
  await link(page, /^Fractions exam · /)
    .first()
    .click();
  await expect(page.getByRole("table", { name: "Scores" })).toContainText("of 14");
  await inspect(page, "exam-results");
});
