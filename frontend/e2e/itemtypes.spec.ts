import type { Page } from "@playwright/test";
import { button, choose, expect, field, goTo, inspect, link, pastePicture, test, textbox } from "./fixtures";

const microphone = { permissions: ["microphone"] };

/** Each item is written by the teacher, and then answered rightly by the student. */
const items: { type: string; stem: string; write(page: Page): Promise<void>; answer(page: Page): Promise<void> }[] = [
  {
    type: "Number",
    stem: "Write as a decimal: ",
    async write(page) {
      await button(page, "Insert maths").first().click();
      await button(page, "Fraction").click();
      await button(page, "Insert").click();
      await expect(textbox(page, "Question").locator("mfrac")).toBeVisible();
      await textbox(page, "Answer 1").fill("0.5");
    },
    async answer(page) {
      await expect(page.locator("mfrac")).toBeVisible();
      await field(page, "Your answer").fill("0,5");
    },
  },
  {
    type: "Gap-fill",
    stem: "Fill the gaps.",
    async write(page) {
      for (const [text, word] of [
        ["Grass is ", "green"],
        [" and snow is ", "white"],
      ] as const) {
        await textbox(page, "Text with gaps").press("End");
        await page.keyboard.insertText(text + word);
        for (const _ of word) await page.keyboard.press("Shift+ArrowLeft", { delay: 30 });
        await button(page, "Make the selection a gap").click();
      }
      await page.getByRole("group", { name: "Gap 2" }).getByText("Word bank").click();
      await field(page, "Extra words in the bank").fill("black");
    },
    async answer(page) {
      await field(page, "Gap 1").fill("Green");
      await button(page, "white").tap();
    },
  },
  {
    type: "Matching",
    stem: "Match them.",
    async write(page) {
      await textbox(page, "Left 1").focus();
      await page.keyboard.type("sky\nblue\ncoal\nblack");
    },
    async answer(page) {
      await page.getByLabel("sky").selectOption("blue");
      await page.getByLabel("coal").selectOption("black");
    },
  },
  {
    type: "Ordering",
    stem: "Lightest first.",
    async write(page) {
      await textbox(page, "Step 1").focus();
      await page.keyboard.type("white\nblack");
    },
    async answer(page) {
      await button(page, "Move down: white").press("Enter");
      await button(page, "Move up: white").press("Enter");
    },
  },
  {
    type: "Listening",
    stem: "Which do you hear?",
    async write(page) {
      await button(page, "Record").click();
      await page.waitForTimeout(500);
      await button(page, "Stop recording").click();
      await expect(field(page, "The recording")).toBeVisible();
      await pastePicture(page, "Option 1", "red");
      await pastePicture(page, "Option 2", "blue");
      await field(page, "Option 1 is right").check();
    },
    async answer(page) {
      await Promise.all([
        page.waitForResponse((response) => response.request().resourceType() === "media" && response.ok()),
        button(page, "▶ Listen").tap(),
      ]);
      await page.getByAltText("red square").tap();
    },
  },
  {
    type: "Speaking",
    stem: "Say the colour.",
    async write(page) {
      await field(page, "Accepted words").fill("green");
      await pastePicture(page, "Question", "green");
    },
    async answer(page) {
      await button(page, "🎤 Say it").tap();
      await expect(page.getByText("Listening…")).toBeVisible();
      await page.waitForTimeout(500);
      await button(page, "■ I have said it").tap();
      await expect(page.getByText("Got it.")).toBeVisible();
    },
  },
  {
    type: "Essay",
    stem: "Describe your favourite colour.",
    async write(page) {
      await choose(page, "Marked", /essay/i);
      await choose(page, "Passage", "A new passage");
      await textbox(page, "Text of the passage").fill("Colours change how we feel.");
      await button(page, "Insert a table").first().click();
      await expect(textbox(page, "Text of the passage")).toBeFocused();
      await page.keyboard.type("Warm");
      await page.keyboard.press("Tab");
      await page.keyboard.type("Cold");
    },
    async answer(page) {
      await expect(page.getByRole("columnheader", { name: "Cold", exact: true })).toBeVisible();
      await field(page, "Your answer").fill("I like blue best.");
      await expect(page.getByText("4 words")).toBeVisible();
    },
  },
];

test("every type of item is written, answered on a phone, and marked", async ({ signInAs }) => {
  const page = await signInAs("Teacher", microphone);
  const post = async (path: string, data: object) => (await page.request.post(`/api/v1${path}`, { data })).json();
  const bank = await post("/banks", { name: "Colours" });
  const concepts = items.map(({ type }) => `  ${type}`).join("\n");
  const nodes = await post(`/banks/${bank.id}/outline`, { outline: `Colours\n All\n${concepts}` });
  for (const [place, { type, stem, write }] of items.entries()) {
    await page.goto(`/banks/${bank.id}/items/new?concept=${nodes[place + 2].id}`);
    await choose(page, "Type", type);
    await textbox(page, "Question").fill(stem);
    await write(page);
    await expect(page.getByRole("region", { name: "What the student sees" })).toContainText(stem.trim());
    await inspect(page, `editor-${type}`);
    await button(page, "Save and add another").click();
    await expect(page.getByText("1 item saved")).toBeVisible();
  }
  await page.goto(`/tests/new?bank=${bank.id}`);
  await field(page, "Name").fill("Colour test");
  await page.getByRole("checkbox", { name: /^Colours/ }).check();
  await field(page, "6 Birch").check();
  await field(page, "Essays at the end").fill("1");
  await button(page, "Create and assign").click();
  await link(page, "Colour test · 6 Birch").click();

  const ada = await signInAs("Student", { ...microphone, hasTouch: true, viewport: { width: 360, height: 740 } });
  await ada.getByRole("region", { name: "Colour test" }).getByRole("button", { name: "Start" }).click();
  for (const number of items.keys()) {
    await expect(ada.getByText(`Question ${number + 1} of`)).toBeVisible();
    const stem = await ada.locator(".stem").innerText();
    const item = items.find((candidate) => stem.startsWith(candidate.stem.trim()));
    await item?.answer(ada);
    await inspect(ada, `player-${item?.type}`);
    expect(await ada.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await button(ada, "Next").click();
  }
  await link(ada, "See my results").click();
  await expect(ada.getByRole("group", { name: "Speaking" })).toContainText("Not asked");

  await page.reload();
  await link(page, "2 to mark").click();
  await expect(page.getByText("Expected: green")).toBeVisible();
  await expect
    .poll(() => field(page, "The student’s answer").evaluate((audio: HTMLAudioElement) => audio.readyState))
    .toBeGreaterThan(0);
  await button(page, "Right").click();
  await expect(page.getByText("I like blue best.")).toBeVisible();
  for (const criterion of await page.locator("form fieldset").all())
    await criterion.getByRole("radio").last().press("Space");
  await field(page, "Comment for the student").fill("Lovely.");
  await inspect(page, "marking");
  await button(page, "Save and go on").click();
  await expect(page.getByRole("navigation", { name: "Answers" }).getByText("100%")).toHaveCount(2);

  await ada.reload();
  await expect(ada.getByText("Lovely.")).toBeVisible();
  await goTo(page, "Home");
  await link(page, "Colour test · 6 Birch").click();
  await link(page, "Ada Okafor").click();
  await expect(page.getByRole("region", { name: "Answer by answer" }).getByText("Right", { exact: true })).toHaveCount(
    7,
  );
  await inspect(page, "replay-types");
});
