import type { Page } from "@playwright/test";
import { button, expect, field, goTo, inspect, link, test, wideScreen } from "./fixtures";

async function choose(page: Page, label: string, option: string | RegExp) {
  await page.getByRole("combobox", { name: label, exact: true }).click();
  await page.getByRole("option", { name: option, exact: true }).click();
}

const tab = (page: Page, name: string) => page.getByRole("tab", { name });

test("a teacher writes a rubric, marks by keyboard, and accepts what an edit changes", async ({ signInAs }) => {
  const page = await signInAs("Teacher");
  await goTo(page, "Rubrics");
  await link(page, "New rubric").click();
  await inspect(page, "rubric-templates");
  await page.getByRole("region", { name: "Essay" }).getByRole("button").click();
  await field(page, "Name").fill("Letter");
  await button(page, "Create").click();
  const checks = page.getByRole("region", { name: "Checks" });
  await expect(checks).toContainText("Zero marks get 0, and full marks 100");

  const content = page.getByRole("region", { name: "Content" });
  const peak = content.getByRole("slider", { name: "Average peaks" });
  await peak.dragTo(content.getByRole("group", { name: "The words of Content" }));
  await expect(content.getByRole("slider", { name: "Poor ends" })).toHaveAttribute("aria-valuenow", "50");
  await button(page, "Add a criterion").click();
  await content.getByRole("button", { name: "Words and shapes" }).click();
  await expect(page.getByRole("region", { name: "Try it" })).toContainText("If Criterion 4 is Average");
  await inspect(page, "rubric-criteria");
  await expect(checks).toContainText("Better work never gets a lower grade");
  await button(page, "Remove Criterion 4").click();

  await tab(page, "Rules").click();
  await button(page, "Add a rule").click();
  await choose(page, "Grade", "Poor");
  await expect(checks).toContainText("A better mark can lower the grade");
  await expect(checks).toContainText("Some rules conflict");
  await inspect(page, "rubric-rules");
  await tab(page, "Surface").click();
  await expect(page.getByRole("img", { name: "The grade by Content and Structure" })).toContainText("0");
  await inspect(page, "rubric-surface");
  await tab(page, "Rules").click();
  await button(page, "Remove rule 12").click();
  await tab(page, "Grade").click();
  await page.getByRole("radio", { name: /Mamdani/ }).check();
  await expect(page.getByRole("group", { name: "The words of the grade" })).toBeVisible();
  await inspect(page, "rubric-grade");
  await page.getByRole("radio", { name: /TSK/ }).check();
  await button(page, "Save").click();

  await link(page, "Use in a class").click();
  await choose(page, "Class", "6 Maple");
  await expect(button(page, "Add the column")).toBeVisible();
  await inspect(page, "rubric-new-column");
  await button(page, "Add the column").click();
  await expect(page.getByRole("radio", { name: "Poor", exact: true }).first()).toBeFocused();
  for (const key of ["3", "3", "3", "Enter", "2", "Shift+Digit2", "1", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.getByRole("region", { name: "Bella Jones" }).getByRole("status")).toContainText("57 · Average");
  await inspect(page, "rubric-marking");

  await link(page, "See the grades").click();
  await expect(page.getByRole("row", { name: /Amir Hosseini/ })).toContainText("100 · Good");
  await link(page, "6 Maple").click();
  await page.setViewportSize(wideScreen.viewport);
  const heading = page.getByRole("columnheader", { name: /Letter/ }).getByRole("button");
  await heading.click();
  await page.getByRole("menuitem", { name: "Release to students" }).click();
  await expect(page.getByRole("row", { name: /Bella Jones/ })).toContainText("Average");
  await inspect(page, "rubric-in-gradebook");
  await heading.click();
  await expect(page.getByRole("menuitem", { name: "Hide from students" })).toBeVisible();
  await page.getByRole("menuitem", { name: "Open the rubric’s grades" }).click();
  await button(page, "More for Letter").click();
  await page.getByRole("menuitem", { name: "Open the rubric" }).click();
  await page.getByRole("region", { name: "Structure" }).getByLabel("Weight").fill("13");
  await page.keyboard.press("Enter");
  await button(page, "Save").click();
  await tab(page, "Use and versions").click();
  await link(page, "See what would change").click();
  await expect(page.getByRole("row", { name: /Bella Jones/ })).toContainText("57 · Average");
  await expect(page.getByText("Students see these grades")).toBeVisible();
  await inspect(page, "rubric-differences");
  await button(page, "Accept 1 changed grade").click();
  await expect(page.getByText("Version 3 of the rubric")).toBeVisible();
  await expect(page.getByRole("row", { name: /Bella Jones/ })).toContainText("68.5 · Average");
});

test("a teacher explains and overrides a nested grade, and learns a rubric", async ({ signInAs }) => {
  const page = await signInAs("Teacher");
  await goTo(page, "Rubrics");
  await link(page, "English grade").click();
  await tab(page, "Use and versions").click();
  await link(page, /^6 Birch/).click();
  await expect(page.getByRole("row", { name: /Yara Mansour/ })).toContainText("Waiting for Essay");
  await inspect(page, "rubric-grades");
  await link(page, "Bruno Silva").click();
  await button(page, "Override…").click();
  await field(page, "Mark out of 100").fill("77");
  await button(page, "Override").click();
  await expect(page.getByText("Give a reason")).toBeVisible();
  await field(page, "Reason").fill("He was ill on the day of the test.");
  await button(page, "Override").click();
  await expect(page.getByRole("article")).toContainText("The reason: He was ill");
  await button(page, "Use dark colours").click();
  await inspect(page, "rubric-explanation-dark");
  await button(page, "Use light colours").click();

  await goTo(page, "Rubrics");
  await link(page, "Learn from past grades").click();
  await choose(page, "Gradebook", /^Last year’s sixth grade/);
  await button(page, "Learn the rules").click();
  await expect(page.getByRole("row", { name: /A plain mean/ })).toContainText("%");
  await inspect(page, "rubric-lesson");
  await button(page, "Save as a rubric").click();
  await button(page, "Create").click();
  await expect(page.getByText("cannot fill a column until it is repaired")).toBeVisible();
  await expect(link(page, "Use in a class")).toHaveCount(0);
  await button(page, "Use dark colours").click();
  await inspect(page, "rubric-learned-dark");
  await button(page, "Repair…").click();
  await button(page, "Repair").click();
  await expect(page.getByText("Better work never gets a lower grade")).toBeVisible();
  await button(page, "Save").click();
  await expect(link(page, "Use in a class")).toBeVisible();
});
