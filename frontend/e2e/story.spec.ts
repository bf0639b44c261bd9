import type { Page } from "@playwright/test";
import { button, choose, expect, field, goTo, group, inspect, link, test, textbox } from "./fixtures";
import { password } from "./newSchool";

const phone = { viewport: { width: 360, height: 740 } };

async function chooseConcept(page: Page, name: string) {
  await page.getByRole("combobox", { name: "Concepts it tests" }).fill(name);
  await page.getByRole("option", { name }).click();
  await page.keyboard.press("Escape");
}

/** Writes a single-choice item by keyboard alone, starting in the question's box. */
async function typeItem(page: Page, stem: string, options: string[]) {
  await expect(textbox(page, "Question")).toBeFocused();
  await expect(textbox(page, "Question")).toHaveText("");
  await page.keyboard.insertText(stem);
  for (const key of ["Tab", "Space", "Tab"]) await page.keyboard.press(key);
  for (const [place, option] of options.entries()) {
    if (place > 0) await page.keyboard.press("Enter");
    await page.keyboard.insertText(option);
  }
  await page.keyboard.press("Control+Enter");
}

/** Answers the item on screen as a student who can double but cannot halve. */
async function answer(page: Page) {
  const stem = await page.locator(".stem").innerText();
  const doubled = stem.match(/Double (\d+)/)?.[1];
  if (!doubled) return button(page, "I don’t know").click();
  await page.getByRole("radio", { name: new RegExp(`: ${2 * Number(doubled)}$`) }).check();
  await page.keyboard.press("Enter");
}

test("from an empty database to who knows what", async ({ school, visit }) => {
  await expect.poll(() => school.output).toContain("/setup#");
  const admin = await visit(school.output.match(/http\S+setup#\S+/)?.[0] ?? "");

  await test.step("the first administrator adds a teacher and a role", async () => {
    await field(admin, "Your name").fill("Samir Haddad");
    await field(admin, "Username").fill("samir");
    await field(admin, "Password").fill("short");
    await button(admin, "Create the account").click();
    await expect(admin.getByText("A password has between 10")).toBeVisible();
    await inspect(admin, "setup");
    await field(admin, "Password").fill(password);
    await button(admin, "Create the account").click();

    await goTo(admin, "People");
    await button(admin, "Add a person").click();
    await field(admin, "Name").fill("Teresa Molina");
    await field(admin, "Username").fill("teresa");
    await field(admin, "Password").fill(password);
    await inspect(admin, "person");
    await button(admin, "Save").click();
    await expect(admin.getByRole("row", { name: /Teresa Molina/ })).toContainText("Teacher");

    await goTo(admin, "Roles");
    await button(admin, "New role").click();
    await field(admin, "Name").fill("Assistant");
    await button(admin, "Create").click();
    await field(admin, "Assistant: See own classes and their results").click();
    await expect(field(admin, "Assistant: See own classes and their results")).toBeChecked();
    await inspect(admin, "roles");
    await goTo(admin, "Audit log");
    await expect(admin.getByText("Changed the role Assistant. Granted: See own classes")).toBeVisible();
    await inspect(admin, "audit");
  });

  const page = await visit(school.url);
  await test.step("the teacher builds a weighted unit", async () => {
    await page.getByRole("tab", { name: "With a password" }).click();
    await field(page, "Username").fill("Teresa");
    await field(page, "Password").fill(password);
    await inspect(page, "sign-in");
    await button(page, "Sign in").click();
    await expect(link(page, "Plan a unit")).toBeVisible();
    await inspect(page, "first-home");
    await link(page, "Plan a unit").click();
    await button(page, "New bank").click();
    await field(page, "Name").fill("Arithmetic");
    await button(page, "Create").click();
    await button(page, "Paste an outline").click();
    await field(page, "Outline").fill("Number\n  Growing (3)\n    Doubles\n  Shrinking (2)\n    Thirds");
    await button(page, "Add").click();

    await button(page, "Add a concept to Shrinking").click();
    await page.keyboard.type("Halves\n");
    await expect(group(page, "Concept: Halves")).toContainText("needs 4 more");
    await page.keyboard.press("Escape");
    await group(page, "Topic: Shrinking").getByLabel("Weight").fill("1");
    await page.keyboard.press("Enter");
    await expect(group(page, "Topic: Growing")).toContainText("75%");

    const order = () =>
      page.getByRole("group", { name: /^Concept/ }).evaluateAll((rows) => rows.map((row) => row.ariaLabel));
    await button(page, /^Move Halves/).press("ArrowUp");
    await expect.poll(order).toEqual(["Concept: Doubles", "Concept: Halves", "Concept: Thirds"]);
    await expect(button(page, /^Move Halves/)).toBeFocused();
    await button(page, /^Move Thirds/).dragTo(group(page, "Concept: Halves"));
    await expect.poll(order).toEqual(["Concept: Doubles", "Concept: Thirds", "Concept: Halves"]);
    await inspect(page, "curriculum");
  });

  await test.step("she writes items", async () => {
    await link(page, "New item").click();
    await chooseConcept(page, "Doubles");
    await textbox(page, "Question").click();
    for (const n of [3, 4, 6, 7]) {
      await typeItem(page, `Double ${n}.`, [2 * n, 2 * n + 1, n + 2, n].map(String));
    }
    await expect(page.getByText("4 items saved")).toBeVisible();

    await choose(page, "Type", "Short text");
    await page.getByRole("combobox", { name: "Concepts it tests" }).press("Backspace");
    await chooseConcept(page, "Halves");
    await textbox(page, "Question").fill("Halve 10.");
    await field(page, "Accepted answers").fill("5\nfive");
    await page.reload();
    await expect(textbox(page, "Question")).toHaveText("Halve 10.");
    await field(page, "Your answer").fill(" FIVE ");
    await button(page, "Try this answer").click();
    await expect(page.getByText("That’s right!")).toBeVisible();

    await page.getByText("Hard", { exact: true }).click();
    await button(page, "Set a, b, c and s exactly").click();
    await textbox(page, "Guess (c)").fill("0.95");
    await button(page, "Save and add another").click();
    await expect(page.getByText("Guess and slip must add up to less than 1")).toBeVisible();
    await inspect(page, "item-editor");
    await button(page, "Reset Guess (c)").click();
    await button(page, "Save and add another").click();
    await expect(page.getByText("1 item saved")).toBeVisible();

    await choose(page, "Type", "True or false");
    await textbox(page, "Question").fill("Half of 8 is 4.");
    await page.getByRole("radio", { name: "True", exact: true }).check();
    await button(page, "Save").click();
    await expect(page.getByText("6 items · ")).toBeVisible();
  });

  let codes: string[] = [];
  await test.step("she adds a class and prints cards", async () => {
    await goTo(page, "Classes");
    await button(page, "New class").click();
    await field(page, "Name").fill("4 Oak");
    await button(page, "Create").click();
    await button(page, "Add students").click();
    await textbox(page, "Students").fill("Ada Okafor\nBruno Silva, 007\nada okafor");
    await button(page, "Check the list").click();
    await expect(field(page, "Account of ada okafor")).toHaveValue("skip");
    await inspect(page, "add-students");
    await button(page, "Add 2 students").click();
    await link(page, "Sign-in cards").click();
    await button(page, "Make 2 cards").click();
    await expect(page.getByRole("img", { name: "QR code for Ada Okafor" })).toBeVisible();
    codes = await page.getByText(/^\w{4}-\w{3}-\w{3}$/).allInnerTexts();
    await inspect(page, "cards");
  });

  await test.step("she assigns a test, and is told where the bank is thin", async () => {
    await link(page, "New test").click();
    await field(page, "Name").fill("Number check");
    await page.getByRole("checkbox", { name: /^Number/ }).check();
    await expect(page.getByRole("note")).toContainText("2 concepts have too few items");
    await inspect(page, "new-test");
    await button(page, "Create and assign").click();
    await link(page, "Number check · 4 Oak").click();
    await expect(page.getByText("No answers yet")).toBeVisible();
  });

  const ada = await visit(`${school.url}/sign-in#${codes[0]}`, phone);
  await test.step("a student takes it, through a reload, a second tab and a restart", async () => {
    await expect(button(ada, "Start")).toBeVisible();
    await inspect(ada, "student-home");
    await button(ada, "Start").click();
    await answer(ada);
    await expect(ada.getByText("Question 2 of")).toBeVisible();
    await inspect(ada, "player");
    const question = await ada.locator(".question").innerText();

    await school.kill();
    await school.start();
    const tab = await ada.context().newPage();
    await Promise.all([tab.goto(ada.url()), ada.reload()]);
    for (const open of [ada, tab]) await expect(open.locator(".question")).toHaveText(question, { useInnerText: true });
    await tab.close();

    for (let number = 3; !(await link(ada, "See my results").isVisible()); number++) {
      await answer(ada);
      await expect(ada.getByText(`Question ${number} of`).or(link(ada, "See my results"))).toBeVisible();
    }
    await link(ada, "See my results").click();
    await expect(group(ada, "Doubles")).toContainText("Known");
    await expect(group(ada, "Thirds")).toContainText("Not asked");
    await expect(ada.getByRole("region", { name: "What to practise" })).toContainText("Halves");
    await inspect(ada, "student-result");
    expect(await ada.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  await test.step("the teacher sees who knows what", async () => {
    await page.reload();
    const cells = (name: RegExp) => page.getByRole("row", { name }).getByRole("cell");
    await expect(cells(/Ada/)).toContainText(["%", "Known", "Not asked", "Undecided"]);
    await expect(cells(/Bruno/)).toContainText(["not started", "Not asked", "Not asked", "Not asked"]);
    await inspect(page, "class-result");
    await link(page, "Ada Okafor").click();
    await expect(group(page, "Question 1")).toContainText("start →");
    await inspect(page, "attempt");
  });

  await test.step("practice takes up what the test found", async () => {
    await goTo(page, "Tests");
    await link(page, "New test").click();
    await field(page, "Name").fill("Number practice");
    await page.getByRole("radio", { name: /^Practice/ }).click();
    await page.getByRole("checkbox", { name: /^Number/ }).check();
    await field(page, "4 Oak").check();
    await button(page, "Only some students").click();
    await page.getByPlaceholder("Choose students").click();
    await page.getByRole("option", { name: "Ada Okafor" }).click();
    await page.keyboard.press("Escape");
    await button(page, "Create and assign").click();
    await expect(page.getByText("0 of 1 finished")).toBeVisible();

    await ada.reload();
    await button(ada, "Practise now").click();
    await expect(ada.locator(".stem")).toContainText("Hal");
    await answer(ada);
    await expect(ada.getByText("Here is the answer.")).toBeVisible();
    await inspect(ada, "practice");
    await button(ada, "Stop").click();
    await expect(link(ada, "See my results")).toBeVisible();
  });
});
