import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button, choose, expect, field, file, goTo, inspect, link, test } from "./fixtures";
import { password, setUp, signIn } from "./newSchool";

const pupils = Array.from({ length: 52 }, (_, n) => {
  const [homework, exam] = [4 + ((n * 7) % 17), 3 + ((n * 11) % 18)];
  const name = `Pupil ${String.fromCharCode(65 + n / 26, 97 + (n % 26))}`;
  return { id: `S${100 + n}`, name, homework, exam, grade: Math.round(0.3 * homework + 0.7 * exam) };
});

async function setPassword(page: Page, name: string, username: string, role?: string) {
  await page.getByRole("searchbox").fill(name);
  await button(page, name).click();
  await field(page, "Username").fill(username);
  await field(page, "New password").fill(password);
  if (role) {
    await page.getByRole("checkbox", { name: role }).check();
    await page.getByRole("checkbox", { name: "Teacher", exact: true }).uncheck();
  }
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

async function importMarks(page: Page, name: string, lines: string[]) {
  await link(page, "Import").first().click();
  await field(page, "File").setInputFiles(file(name, lines));
  if (lines[0]?.includes("Final grade")) {
    await button(page, "Keep it").click();
    await expect(page.getByText("3 new columns")).toBeVisible();
    await inspect(page, "story-workbook");
  }
  await button(page, "Import").click();
  await link(page, "Open the gradebook").click();
}

async function pickInMenu(page: Page, action: string) {
  await page.getByRole("button", { name: /^More for (Term 1|Autumn)/ }).click();
  await page.getByRole("menuitem", { name: action }).click();
}

test("a school brings its people and marks, and a teacher grades by a learned rubric", async ({ school, visit }) => {
  const admin = await setUp(school, visit, "Samir Haddad");

  await test.step("the administrator imports the roster and last year’s workbook", async () => {
    await inspect(admin, "story-first-home");
    await link(admin, "Import your people").click();
    await field(admin, "File").setInputFiles(
      file("roster.csv", [
        "ID,Name,Role,Class",
        "T1,Teresa Molina,Teacher,7 Oak",
        "T2,Tom Aide,Teacher,7 Oak",
        ...pupils.map(({ id, name }) => `${id},${name},Student,7 Oak`),
      ]),
    );
    await button(admin, "Import").click();
    await expect(link(admin, "See the people")).toBeVisible();
    await goTo(admin, "Classes");
    await link(admin, "7 Oak").click();
    await link(admin, "Gradebook").click();
    await importMarks(admin, "last-year.csv", [
      "Student ID;Name;Homework /20;Exam /20;Final grade /20",
      ...pupils.map(({ id, name, homework, exam, grade }) => [id, name, homework, exam, grade].join(";")),
    ]);
  });

  await test.step("he makes a teaching assistant, who can look but not change", async () => {
    await goTo(admin, "Roles");
    await button(admin, "New role").click();
    await field(admin, "Name").fill("Teaching assistant");
    await button(admin, "Create").click();
    await field(admin, "Teaching assistant: See own classes and their results").click();
    await goTo(admin, "Home");
    await admin.getByRole("link", { name: /^Give 2 members of staff a password/ }).click();
    await setPassword(admin, "Teresa Molina", "teresa");
    await setPassword(admin, "Tom Aide", "tom", "Teaching assistant");

    const tom = await signIn(school, visit, "tom");
    await goTo(tom, "Classes");
    await link(tom, "7 Oak").click();
    await link(tom, "Gradebook").click();
    await expect(tom.getByRole("columnheader", { name: /Final grade/ })).toContainText("not counted");
    await expect(link(tom, "Import")).toHaveCount(0);
    await inspect(tom, "story-assistant");
  });

  const page = await signIn(school, visit, "teresa");
  await test.step("the teacher learns a rubric from that workbook", async () => {
    await goTo(page, "Rubrics");
    await link(page, "Learn from past grades").click();
    await choose(page, "Gradebook", /^7 Oak/);
    await expect(page.getByRole("combobox", { name: "Final grade" })).toHaveValue("Final grade");
    await button(page, "Learn the rules").click();
    await expect(page.getByRole("row", { name: /The learned rules/ })).toContainText("%");
    await inspect(page, "story-lesson");
    await button(page, "Save as a rubric").click();
    await field(page, "Name").fill("Term grade");
    await button(page, "Create").click();
    await expect(page.getByRole("heading", { name: "Term grade" })).toBeVisible();
    await expect(page.getByText(/^Better work never gets a lower|^A better mark can lower/)).toBeVisible();
    if (await button(page, "Repair…").isVisible()) {
      await button(page, "Repair…").click();
      await button(page, "Repair").click();
      await expect(page.getByText("Better work never gets a lower grade")).toBeVisible();
      await button(page, "Save").click();
    }
    await expect(link(page, "Use in a class")).toBeVisible();
  });

  await test.step("she grades this term with it, and exports the grades", async () => {
    await goTo(page, "Classes");
    await link(page, "7 Oak").click();
    await link(page, "Gradebook").click();
    await pickInMenu(page, "Start a new term");
    await field(page, "Name").fill("Autumn");
    await button(page, "Start").click();
    await expect(page.getByText("No marks in this term yet")).toBeVisible();
    await importMarks(page, "autumn.csv", [
      "Student ID;Name;Homework /20;Exam /20",
      ...pupils.map(({ id, name, homework, exam }) => [id, name, exam, homework].join(";")),
    ]);
    await pickInMenu(page, "Fill a column from a rubric");
    await expect(button(page, "Add the column")).toBeEnabled();
    await inspect(page, "story-rubric-column");
    await button(page, "Add the column").click();
    await expect(page.getByRole("row", { name: /Pupil Aa/ })).toBeVisible();
    await inspect(page, "story-rubric-grades");
    await page.getByRole("main").getByRole("link").first().click();
    const download = page.waitForEvent("download");
    await pickInMenu(page, "Export to CSV");
    const rows = readFileSync(await (await download).path(), "utf8")
      .split("\r\n")
      .map((line) => line.split(","));
    const column = rows[0]?.indexOf("Term grade") ?? -1;
    const gradeOf = (name: string) => Number.parseFloat(rows.find((row) => row.includes(name))?.[column] ?? "");
    const byMerit = pupils.toSorted((a, b) => a.homework + a.exam - b.homework - b.exam);
    expect(gradeOf(byMerit.at(-1)?.name ?? "")).toBeGreaterThan(gradeOf(byMerit[0]?.name ?? "") + 5);
  });
});
