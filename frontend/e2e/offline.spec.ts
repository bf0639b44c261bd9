import type { Page } from "@playwright/test";
import { button, expect, field, inspect, link, test } from "./fixtures";

const phone = { viewport: { width: 360, height: 740 } };

/** Gives the sample's first class a test on the bank of shapes, and returns the assignment. */
async function assign(
  teacher: Page,
  name: string,
  kind: string,
  settingsFor: (idOf: (title: RegExp) => number, unit: number) => object,
) {
  const get = async (path: string) => (await teacher.request.get(`/api/v1${path}`)).json();
  const post = async (path: string, data: object) => (await teacher.request.post(`/api/v1${path}`, { data })).json();
  const [bank] = (await get("/banks?q=shapes")).rows;
  const items: { id: number; title: string }[] = (await get(`/banks/${bank.id}/items`)).rows;
  const idOf = (title: RegExp) => items.find((item) => title.test(item.title))?.id ?? 0;
  const [unit] = await get(`/banks/${bank.id}/nodes`);
  const created = await post("/tests", { bank_id: bank.id, name, kind, settings: settingsFor(idOf, unit.id) });
  const [birch] = (await get("/classes?q=birch")).rows;
  return (await post(`/tests/${created.id}/assignments`, { audiences: [{ class_id: birch.id }] }))[0];
}

const start = (page: Page, name: string) =>
  page.getByRole("region", { name }).getByRole("button", { name: "Start" }).click();

test("answers given offline outlive a reload, and are sent on reconnection", async ({ signInAs }) => {
  const teacher = await signInAs("Teacher");
  await assign(teacher, "Offline exam", "fixed", (idOf) => ({
    form: {
      sections: [
        {
          title: "Shapes",
          entries: [/pentagon have/, /^Explain/, /^Each side/].map((title) => ({ item_id: idOf(title) })),
        },
      ],
    },
    exam: { time_limit: 30 },
  }));
  const ada = await signInAs("Student", phone);
  await start(ada, "Offline exam");
  await expect(ada.getByRole("timer")).toContainText(/(29|30):\d\d left/);
  await field(ada, "Your answer").fill("5");
  await expect(ada.getByText("Saved", { exact: true })).toBeVisible();
  await field(ada, "Flag to come back to").check();
  await button(ada, "Next").click();

  await ada.context().setOffline(true);
  await field(ada, "Your answer").fill("Add up all four sides.");
  await expect(ada.getByRole("alert")).toContainText("kept on this device");
  await expect(ada.getByText("Not saved yet")).toBeVisible();
  await button(ada, "Larger text").click();
  await inspect(ada, "exam-offline");
  expect(await ada.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  // The page loads again, but answers still do not get through.
  await ada.route("**/answers", (route) => route.abort());
  await ada.context().setOffline(false);
  await ada.reload();
  await expect(field(ada, "Your answer")).toHaveValue("Add up all four sides.");
  await expect(ada.getByText("Not saved yet")).toBeVisible();
  await ada.unroute("**/answers");
  await expect(ada.getByText("Saved", { exact: true })).toBeVisible();

  await button(ada, "Review all").click();
  await expect(ada.getByText("1 question has no answer. 1 is flagged.")).toBeVisible();
  await expect(button(ada, "Question 1, answered, flagged")).toBeVisible();
  await inspect(ada, "exam-review");
  await button(ada, "Hand in").click();
  await expect(ada.getByText("Your answers are saved.")).toBeVisible();
  await button(ada, "Sign out").click();
  await expect(ada.getByRole("heading", { name: "The sample school" })).toBeVisible();
  expect(await ada.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]))).not.toContain(
    "four sides",
  );

  await teacher.reload();
  await link(teacher, "Offline exam · 6 Birch").click();
  await link(teacher, "1 to mark").click();
  await expect(teacher.getByText("Add up all four sides.")).toBeVisible();
});

test("an adaptive test waits for the connection, and a young learner needs no words", async ({ signInAs }) => {
  await assign(await signInAs("Teacher"), "Little shapes", "practice", (_, unit) => ({
    node_ids: [unit + 1],
    exam: { young: true },
  }));
  const ada = await signInAs("Student");
  await button(ada, "Start: Little shapes").click();
  await expect(button(ada, "Check")).toHaveText("➜");
  await expect(button(ada, "Read aloud")).toBeVisible();
  await inspect(ada, "young");
  await ada.context().setOffline(true);
  await button(ada, "I don’t know").click();
  await expect(ada.getByRole("alert")).toContainText("1 answer is kept on this device");
  await ada.context().setOffline(false);
  await expect(ada.getByText("Here is the answer.")).toBeVisible();
});

test("the player asks for the code, follows a pause, and hands over an answer that comes too late", async ({
  signInAs,
}) => {
  const teacher = await signInAs("Teacher");
  const { id } = await assign(teacher, "Guarded exam", "fixed", (idOf) => ({
    form: { sections: [{ entries: [{ item_id: idOf(/pentagon have/) }] }] },
    exam: { time_limit: 10, access_code: "Owl", no_read_aloud: true },
  }));
  const intervene = (action: string) =>
    teacher.request.post(`/api/v1/assignments/${id}/interventions`, { data: { action, minutes: 20 } });
  const ada = await signInAs("Student");
  // The player asks the server at once when it hears that the connection is back.
  const reconnect = () => ada.evaluate(() => dispatchEvent(new Event("online")));
  await start(ada, "Guarded exam");
  await ada.getByRole("dialog").getByRole("textbox").fill("owl");
  await ada.keyboard.press("Enter");
  await expect(field(ada, "Your answer")).toBeVisible();
  await expect(button(ada, "Read aloud")).toHaveCount(0);

  await intervene("pause");
  await ada.reload();
  await expect(ada.getByText("Your teacher has paused the test")).toBeVisible();
  await intervene("resume");
  await intervene("add_time");
  await reconnect();
  await expect(ada.getByRole("timer")).toContainText(/(29|30):\d\d left/);

  await ada.context().setOffline(true);
  await field(ada, "Your answer").fill("5");
  await intervene("submit");
  await ada.context().setOffline(false);
  await expect(ada.getByRole("alert")).toContainText("your teacher can accept it");
  await expect(ada.getByText("Your teacher has handed in your test")).toBeVisible();
});
