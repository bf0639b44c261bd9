import type { Page } from "@playwright/test";
import { button, expect, field, file, goTo, inspect, link, test, wideScreen } from "./fixtures";

async function openGradebook(page: Page): Promise<void> {
  await goTo(page, "Classes");
  await link(page, "6 Maple").click();
  await link(page, "Gradebook").click();
}

const rowOf = (page: Page, name: string) => page.getByRole("row", { name: new RegExp(name) });

test("a teacher types, pastes, overrides and prints marks", async ({ signInAs }) => {
  const page = await signInAs("Teacher", { permissions: ["clipboard-read", "clipboard-write"] });
  await openGradebook(page);
  await button(page, "Add a column").click();
  await field(page, "Name").fill("Oral");
  await button(page, "Add").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await rowOf(page, "Amir").getByRole("gridcell").last().click();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("7,5\n17/20\nex\nseven\n");
  await expect(rowOf(page, "Bella").getByRole("gridcell").nth(-2)).toHaveText("8.5");
  await expect(rowOf(page, "Carlos").getByRole("gridcell").nth(-2)).toHaveText("Excused");
  await expect(page.getByText("1 mark is not saved")).toBeVisible();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("7\n");
  await page.evaluate(() => navigator.clipboard.writeText("9\r\n0\r\n"));
  await page.keyboard.press("ControlOrMeta+V");
  await expect(rowOf(page, "Fatima").getByRole("gridcell").nth(-2)).toHaveText("0");
  await expect(page.getByText(/Saving…|not saved/)).toHaveCount(0);
  await page.getByRole("button", { name: "Close" }).click();
  await inspect(page, "gradebook");

  await rowOf(page, "Amir").getByRole("gridcell").last().click();
  await page.keyboard.type("91\n");
  await field(page, "Reason").fill("Agreed at the class meeting");
  await button(page, "Save").click();
  await expect(rowOf(page, "Amir")).toContainText("91% A");
  await rowOf(page, "Amir").getByRole("gridcell").last().click();
  await button(page, "Cell history").click();
  await expect(page.getByRole("dialog")).toContainText("Overridden: Agreed at the class meeting");
  await button(page, "Remove the override").click();
  await expect(field(page, /^Amir Hosseini, Total/)).not.toHaveValue(/^91%/);

  await button(page, "Use dark colours").click();
  await page.getByRole("columnheader", { name: "Total" }).getByRole("button").click();
  await page.getByRole("menuitem", { name: "Distribution" }).click();
  await expect(page.getByRole("dialog")).toContainText("22 of 22 students");
  await inspect(page, "gradebook-distribution-dark");
  await page.keyboard.press("Escape");
  await button(page, "Use light colours").click();

  await button(page, "More for Spring").click();
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "Export to Excel" }).click();
  const exported = await (await download).path();
  await button(page, "More for Spring").click();
  await page.getByRole("menuitem", { name: "Categories and scale" }).click();
  await page.getByRole("radio", { name: /Leave it out/ }).check();
  await inspect(page, "gradebook-scheme");
  await button(page, "Save").click();
  await expect(rowOf(page, "Grace|Gabriel")).not.toContainText("*");

  await link(page, "Import").click();
  await field(page, "File").setInputFiles(exported);
  await expect(page.getByText("This file changes nothing.")).toBeVisible();
  await link(page, "Gradebook").click();

  await link(page, "Reports").click();
  await expect(page.getByRole("article", { name: "Bella Jones" })).toContainText(/(Up|Down) .* points on Autumn/);
  await expect(page.getByRole("article", { name: "Bella Jones" })).not.toContainText("Oral");
  expect((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(22);
});

test("a teacher imports an untidy sheet, and undoes it", async ({ signInAs }) => {
  const page = await signInAs("Teacher", wideScreen);
  await openGradebook(page);
  await link(page, "Import").click();
  await field(page, "File").setInputFiles(
    file("marks.csv", [
      "Science, spring term;;",
      "",
      "Student ID;Name;Gender;Lab report /20;Poster;Effort;Total",
      "06201;Hosseini, Amir;M;17,5;B+;3;20,5",
      ";Bella Jones;F;7-May;A;2;2",
      "06299;Zed Newman;M;Excused;A;1;1",
      "06203;Carlos Vega;M;12;C;3;15",
      ";Average;;14,8;;2,3;",
    ]),
  );
  await expect(button(page, "Import")).toBeDisabled();
  await field(page, "Column F holds").selectOption("ignored");
  await field(page, "Meaning of D5").selectOption("A mark");
  await field(page, "Mark for D5").fill("7.5");
  await field(page, "Mark for D5").press("Enter");
  await expect(page.getByText("8 new marks, 2 new columns, 1 new student")).toBeVisible();
  await inspect(page, "import-preview");
  await button(page, "Confirm this scale").click();
  await button(page, "Confirm 1 match").click();
  await button(page, "Import").click();
  await link(page, "Open the gradebook").click();
  await page.getByRole("searchbox").fill("zed");
  await expect(rowOf(page, "Zed Newman")).toContainText("Excused");

  await link(page, "Import").click();
  await inspect(page, "import-start");
  await rowOf(page, "marks.csv").getByRole("button", { name: "Undo" }).click();
  await button(page, "Undo the import").click();
  await expect(rowOf(page, "marks.csv")).toContainText("Undone");
  await link(page, "Gradebook").click();
  await expect(page.getByText(/^22 students/)).toBeVisible();
});

test("an administrator imports staff, and a student sees released marks", async ({ signInAs }) => {
  const page = await signInAs("Administrator");
  await goTo(page, "People");
  await link(page, "Import").click();
  await field(page, "File").setInputFiles(
    file("staff.csv", [
      "Surname,Forename,E-mail,Role,Class",
      "Oda,Ken,ken@example.org,Teacher,7 Oak",
      "Quill,Ida,,Pupil,7 Oak",
    ]),
  );
  await field(page, "Meaning of Pupil").selectOption("Student");
  await expect(page.getByText("2 new people, 1 new class, 2 enrolments")).toBeVisible();
  await inspect(page, "import-people");
  await button(page, "Import").click();
  await link(page, "See the people").click();
  await page.getByRole("searchbox").fill("ken oda");
  await expect(rowOf(page, "Ken Oda")).toContainText("Teacher");

  const student = await signInAs("Student", { viewport: { width: 390, height: 800 } });
  await link(student, "My marks").click();
  await expect(student.getByRole("article").first()).toContainText("Bridge model");
  await expect(student.getByRole("article").first()).not.toContainText("Half-term test");
  await inspect(student, "own-marks");
});
