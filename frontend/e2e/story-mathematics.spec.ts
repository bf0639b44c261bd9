import type { APIRequestContext } from "@playwright/test";
import { button, choose, expect, field, file, goTo, group, inspect, link, test } from "./fixtures";
import { addBank, addClass, password, setUp, signIn } from "./newSchool";

const factors = [2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14];
const miskeyed = 7;

function moodleQuestion(n: number, place: number): string {
  const category = ["Times tables/Easy tables", "Times tables/Hard tables", "Beyond ten/Two digits"][
    Math.floor(place / 4)
  ];
  const answers = [0, 1, 2, 3].map(
    (off) =>
      `<answer fraction="${off === (n === miskeyed ? 1 : 0) ? 100 : 0}"><text>${6 * n + 2 * off}</text></answer>`,
  );
  return `<question type="category"><category><text>$course$/top/Number/${category}</text></category></question>
    <question type="multichoice"><name><text>Six ${n}</text></name><single>true</single>
    <questiontext format="html"><text>What is 6 × ${n}?</text></questiontext>${answers.join("")}</question>`;
}

/** Sits the one assigned test over the API. A student knows the first `known` products, with a rare slip. */
async function sit(request: APIRequestContext, url: string, code: string, student: number, known: number) {
  const send = async (path: string, data = {}) => {
    const response = await request.post(`${url}/api/v1${path}`, { data });
    expect(response.ok(), await response.text()).toBe(true);
    return response;
  };
  await send("/session/card", { code });
  const { attempt_id, form } = await (await send("/assignments/1/attempts")).json();
  for (const { position, prompt } of form) {
    const n = Number(prompt.stem.match(/× (\d+)/)[1]);
    const right = factors.indexOf(n) < known !== ((student + 5 * n) % 17 === 0);
    const wanted = 6 * n + (right ? 0 : 2 + 2 * ((student + n) % 3));
    const choice = prompt.options.findIndex((option: string) => option.replace(/<.*?>/g, "") === String(wanted));
    await send(`/attempts/${attempt_id}/answers`, { position, answer: { choices: [choice] } });
  }
  await send(`/attempts/${attempt_id}/stop`);
}

test("a head of mathematics goes from a Moodle bank to a calibrated adaptive test", async ({
  school,
  visit,
  request,
}) => {
  const page = await setUp(school, visit, "Helen Achebe");

  await test.step("she imports the bank and weights it", async () => {
    await addBank(page, "Number");
    await link(page, "Import and export").click();
    await field(page, "File").setInputFiles(file("moodle.xml", ["<quiz>", ...factors.map(moodleQuestion), "</quiz>"]));
    await button(page, "Import 12 items").click();
    await expect(page.getByText("12 items were imported.")).toBeVisible();
    await link(page, "Curriculum").click();
    await group(page, "Topic: Times tables").getByLabel("Weight").fill("3");
    await page.keyboard.press("Enter");
    await expect(group(page, "Topic: Times tables")).toContainText("75%");
    await button(page, /^Move Hard tables/).press("ArrowUp");
    await inspect(page, "story-curriculum");
  });

  await test.step("a colleague reviews it", async () => {
    await goTo(page, "People");
    await button(page, "Add a person").click();
    await field(page, "Name").fill("Ruth Lindqvist");
    await field(page, "Username").fill("ruth");
    await field(page, "Password").fill(password);
    await button(page, "Save").click();
    await goTo(page, "Item banks");
    await link(page, "Number").click();
    await link(page, "Sharing").click();
    await choose(page, "Share with a colleague", "Ruth Lindqvist");
    await page.getByRole("switch", { name: /^Items need/ }).click();
    await link(page, "Choose earlier items to have them reviewed too").click();
    await field(page, "Choose all on this page").check();
    await button(page, "Have them reviewed").click();

    const ruth = await signIn(school, visit, "ruth");
    await ruth.getByRole("link", { name: /^Review 12 items/ }).click();
    await link(ruth, "Number").first().click();
    await field(ruth, "Choose all on this page").check();
    await inspect(ruth, "story-review");
    await button(ruth, "Approve").click();
    await expect(ruth.getByText("Done for 12 items.")).toBeVisible();
  });

  const names = Array.from(
    { length: 60 },
    (_, place) => `Student ${String.fromCharCode(65 + place / 26, 97 + (place % 26))}`,
  );
  const codes = await addClass(page, "Year 5", names);
  await test.step("the year sits a fixed test", async () => {
    await link(page, "New test").click();
    await field(page, "Name").fill("Tables test");
    await page.getByRole("radio", { name: /^Fixed form/ }).click();
    await button(page, "Assemble for me").click();
    const dialog = page.getByRole("dialog");
    await dialog.getByRole("checkbox", { name: /^Number/ }).check();
    await field(page, "Questions").and(dialog.locator("input")).fill("12");
    await button(page, "Assemble").click();
    await button(page, "Create and assign").click();
    await expect(link(page, "Tables test · Year 5")).toBeVisible();
    for (const [student, code] of codes.entries()) await sit(request, school.url, code, student, 2 + (student % 11));
  });

  await test.step("calibration finds the wrong key, and she regrades", async () => {
    await goTo(page, "Home");
    const found = page.getByRole("link", { name: /^Look over the new calibration/ });
    await expect(async () => {
      await page.reload();
      await expect(found).toBeVisible({ timeout: 1500 });
    }).toPass({ timeout: 30_000 });
    await inspect(page, "story-todo");
    await found.click();
    await button(page, "Calibrate now").click();
    await expect(page.getByRole("region", { name: "Needs attention" })).toContainText(
      "stronger students tend to choose “42”",
    );
    await inspect(page, "story-wrong-key");
    await link(page, "Repair in Tables test · Year 5").click();
    await field(page, "Correct the key").check();
    await field(page, "42").check();
    await field(page, "44").uncheck();
    await expect(page.getByText("The key is corrected in the bank as well.")).toBeVisible();
    await button(page, "Apply the repair").click();
    await expect(page.getByText(/^Rekeyed · \d+ scores changed/)).toBeVisible();
  });

  await test.step("an adaptive test runs on the calibrated items", async () => {
    await goTo(page, "Item banks");
    await link(page, "Number").click();
    await link(page, "Calibration").click();
    await button(page, "Calibrate now").click();
    await expect(page.getByRole("region", { name: "Needs attention" })).not.toContainText("The key may be wrong");
    await button(page, "Apply to all items").click();
    await expect(page.getByText(/^Applied\./)).toBeVisible();
    await goTo(page, "Tests");
    await link(page, "New test").click();
    await page.getByRole("region", { name: "The test" }).getByLabel("Name").fill("Level test");
    await page.getByRole("radio", { name: /Ability test/ }).click();
    await page.getByRole("checkbox", { name: /^Number/ }).check();
    await field(page, "Most questions").fill("4");
    await page.getByRole("checkbox", { name: /Year 5/ }).check();
    await inspect(page, "story-ability");
    await expect(page.getByText(/scores are provisional/)).toHaveCount(0);
    await button(page, "Create and assign").click();
    await expect(link(page, "Level test · Year 5")).toBeVisible();

    const student = await visit(`${school.url}/sign-in#${codes[0]}`);
    await student.getByRole("region", { name: "Level test" }).getByRole("button").click();
    for (let number = 1; number <= 4; number++) {
      await expect(student.getByText(`Question ${number}`)).toBeVisible();
      const n = (await student.locator(".stem").innerText()).match(/× (\d+)/)?.[1];
      await student.getByRole("radio", { name: new RegExp(`: ${6 * Number(n)}$`) }).check();
      await button(student, "Next").click();
    }
    await link(student, "See my results").click();
    await expect(student.getByRole("region", { name: "Score" })).toContainText(/[56]\d\d/);
  });
});
