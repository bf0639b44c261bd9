import { button, choose, expect, field, goTo, inspect, link, pastePicture, test, textbox } from "./fixtures";
import { addBank, addClass, setUp } from "./newSchool";

const microphone = { permissions: ["microphone"] };
const tablet = { ...microphone, hasTouch: true, viewport: { width: 820, height: 1100 } };

test("a five-year-old signs in with a card, listens and speaks", async ({ school, visit }) => {
  const page = await setUp(school, visit, "Teresa Molina", microphone);

  await test.step("the teacher records a word, and asks for another", async () => {
    await addBank(page, "First words");
    await button(page, "Paste an outline").click();
    await field(page, "Outline").fill("Words\n  Colours\n    Red and blue");
    await button(page, "Add").click();
    await link(page, "New item").click();
    await choose(page, "Type", "Listening");
    await textbox(page, "Question").fill("Which do you hear?");
    await button(page, "Record").click();
    await page.waitForTimeout(400);
    await button(page, "Stop recording").click();
    await expect(field(page, "The recording")).toBeVisible();
    await pastePicture(page, "Option 1", "red");
    await pastePicture(page, "Option 2", "blue");
    await field(page, "Option 1 is right").check();
    await button(page, "Save and add another").click();
    await expect(page.getByText("1 item saved")).toBeVisible();
    await choose(page, "Type", "Speaking");
    await textbox(page, "Question").fill("Say the colour.");
    await field(page, "Accepted words").fill("blue");
    await pastePicture(page, "Question", "blue");
    await button(page, "Save and add another").click();
    await expect(page.getByText("2 items saved")).toBeVisible();
  });

  const [code] = await addClass(page, "Ladybirds", ["Mia"]);
  await link(page, "New test").click();
  await field(page, "Name").fill("Colours");
  await page.getByRole("radio", { name: /^Practice/ }).click();
  await page.getByRole("checkbox", { name: /^Words/ }).check();
  await field(page, "Most questions").fill("2");
  await page.getByRole("switch", { name: /^Young learners/ }).check();
  await button(page, "Create and assign").click();
  await expect(link(page, "Colours · Ladybirds")).toBeVisible();

  await test.step("the child needs to read nothing", async () => {
    const mia = await visit(`${school.url}/sign-in#${code}`, tablet);
    const start = mia.getByRole("button", { name: "Start: Colours" });
    expect((await start.boundingBox())?.height).toBeGreaterThan(100);
    await inspect(mia, "story-young-home");
    await start.tap();
    for (const last of [false, true]) {
      await expect(button(mia, "Check")).toBeVisible();
      if (await mia.getByAltText("red square").isVisible()) {
        await mia.getByAltText("red square").tap();
        await inspect(mia, "story-young-listening");
      } else {
        await button(mia, "🎤 Say it").tap();
        await mia.waitForTimeout(400);
        await button(mia, "■ I have said it").tap();
        await expect(mia.getByText("Got it.")).toBeVisible();
        await inspect(mia, "story-young-speaking");
      }
      await button(mia, "Check").tap();
      await button(mia, "Next").tap();
      if (last) await expect(mia.getByText("All done. Well done!")).toBeVisible();
    }
    await inspect(mia, "story-young-done");
  });

  await goTo(page, "Home");
  await page.getByRole("link", { name: /^Mark 1 answer/ }).click();
  await expect(page.getByText("Expected: blue")).toBeVisible();
});
