import { button, expect, field, goTo, inspect, link, test } from "./fixtures";

test("a teacher uploads an answer sheet, calibrates, applies some and rolls back", async ({ signInAs }) => {
  const page = await signInAs("Teacher");
  await goTo(page, "Item banks");
  await link(page, "Fractions").click();
  await link(page, "Calibration").click();
  await expect(page.getByText(/^Applied to/)).toBeVisible();
  await inspect(page, "calibration-tab");
  await link(page, /Last year’s paper/).click();
  await expect(page.getByText("Cronbach’s alpha")).toBeVisible();
  await inspect(page, "paper-analysis");
  await page.goBack();

  await link(page, "Upload answers").click();
  const file = (text: string) => ({ name: "Quiz 3.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await page.locator("input[type=file]").setInputFiles(file("Name;Q1;Q2\nAda;1;x"));
  await expect(page.getByRole("alert")).toContainText("Cell C2");
  await page.locator("input[type=file]").setInputFiles(file("Name;A pizza is cut into;Q2;Q3\nAda;1;0;1\nBen;0;1;"));
  await expect(page.getByText("1 of 3 columns have an item")).toBeVisible();
  await button(page, "Fill the rest in the order written").click();
  await expect(page.getByRole("combobox", { name: "Item of Q2" })).toHaveValue(/denominator/);
  await inspect(page, "paper-upload");
  await button(page, "Store the answers").click();
  await expect(link(page, "Quiz 3")).toBeVisible();

  await button(page, "Calibrate now").click();
  await expect(page.getByRole("region", { name: "Needs attention" })).toContainText("hardly tells strong from weak");
  await page.getByRole("checkbox", { name: /pizza/ }).check();
  await inspect(page, "calibration-run");
  await button(page, "Apply to 1 item").click();
  await expect(page.getByText(/^Applied to 1 of/)).toBeVisible();
  const download = page.waitForEvent("download");
  await link(page, "Export to Excel").click();
  expect((await download).suggestedFilename()).toBe("Calibration.xlsx");
  await button(page, "Roll back").click();
  await page.getByRole("dialog").getByRole("button", { name: "Roll back" }).click();
  await expect(page.getByText("Rolled back")).toBeVisible();

  await button(page, "Use dark colours").click();
  await page.getByRole("region", { name: "Needs attention" }).getByRole("link", { name: /5\/10/ }).click();
  await expect(page.getByRole("region", { name: "Calibrated values" })).toContainText(/calibrated on \d+ answers/);
  await expect(page.getByRole("figure", { name: "Options chosen, by students’ score" })).toBeVisible();
  await inspect(page, "item-calibrated-dark");
});

test("a teacher tries and assigns an ability test, and a student gets a score", async ({ signInAs }) => {
  const page = await signInAs("Teacher");
  await link(page, "Fractions level test · 6 Birch").click();
  await expect(page.getByRole("row", { name: /Bruno Silva/ })).toContainText(/\d{3} ± \d+/);
  await inspect(page, "ability-class");
  await link(page, "Bruno Silva").click();
  await expect(page.getByRole("figure", { name: "Score after each answer" })).toBeVisible();
  await inspect(page, "ability-attempt");
  await page.goBack();
  await link(page, "Analysis").click();
  await expect(page.getByRole("region", { name: "Classes" })).toContainText("6 Maple");
  await inspect(page, "ability-analysis");

  await goTo(page, "Item banks");
  await link(page, "Fractions").click();
  await link(page, "New test").click();
  await page.getByRole("region", { name: "The test" }).getByLabel("Name").fill("Short level test");
  await page.getByRole("checkbox", { name: /^Fractions/ }).check();
  await button(page, "Try it on simulated students").click();
  await expect(page.getByText("Concepts judged rightly")).toBeVisible();
  await page.getByRole("radio", { name: /Ability test/ }).click();
  await button(page, "Try it on simulated students").click();
  await expect(page.getByRole("link", { name: /^Add hard items on/ }).first()).toBeVisible();
  await button(page, "Add items that must not appear together").click();
  await page.getByRole("combobox", { name: "Pilot items" }).fill("pizza");
  await page.getByRole("option", { name: /pizza/ }).click();
  await page.keyboard.press("Escape");
  await field(page, "Most questions").fill("3");
  await field(page, "Name of level 1").fill("Setting out");
  await page.getByRole("checkbox", { name: /6 Birch/ }).check();
  await button(page, "Try it on simulated students").click();
  await expect(page.getByText("4for everyone")).toBeVisible();
  await inspect(page, "ability-form");
  await button(page, "Create and assign").click();
  await expect(link(page, "Short level test · 6 Birch")).toBeVisible();

  const student = await signInAs("Student", { viewport: { width: 360, height: 740 } });
  await student.getByRole("region", { name: "Short level test" }).getByRole("button").click();
  for (let number = 1; number <= 4; number++) {
    await expect(student.getByText(`Question ${number}`)).toBeVisible();
    await student.getByRole("button", { name: /know/ }).click();
  }
  await student.getByRole("link", { name: /result/i }).click();
  await expect(student.getByRole("region", { name: "Score" })).toContainText("Setting out");
  await inspect(student, "ability-student");
});
