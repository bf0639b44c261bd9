import { button, expect, field, inspect, link, test } from "./fixtures";

test("a teacher prints a test, enters it from a sheet and repairs its keys", async ({ signInAs }) => {
  const page = await signInAs("Teacher");
  const send = async (path: string, data?: object) => {
    const response = await page.request.fetch(`/api/v1${path}`, { method: data ? "POST" : "GET", data });
    expect(response.ok(), await response.text()).toBe(true);
    return response.json();
  };
  const bank = await send("/banks", { name: "Europe" });
  const nodes = await send(`/banks/${bank.id}/outline`, { outline: "Maps\n Europe\n  Capitals" });
  const options = ["Porto", "Lisbon", "Faro"].map((text, place) => ({ text, correct: place === 0 }));
  const gaps = [
    {
      kind: "select",
      answers: [
        { text: "Rome", credit: 1 },
        { text: "Milan", credit: 0 },
      ],
    },
  ];
  const entries = [];
  for (const [type, stem, body] of [
    ["choice", "What is the capital of Portugal?", { options }],
    ["short_text", "Name the capital of Czechia.", { accepted: ["Prague"] }],
    ["gap_fill", "Fill the gap.", { text: "The Tiber flows through [[1]].", gaps }],
    [
      "matching",
      "Match each to its river.",
      {
        pairs: [
          { left: "Paris", right: "Seine" },
          { left: "Vienna", right: "Danube" },
        ],
      },
    ],
    ["essay", "Why do capitals lie on rivers?", { words: 30 }],
  ]) {
    const links = [{ concept_id: nodes[2].id, importance: 1 }];
    entries.push({
      item_id: (await send(`/banks/${bank.id}/items`, { content: { type, stem, body }, links })).id,
      points: 2,
    });
  }
  const form = { sections: [{ title: "Capitals", entries }], keep_option_order: true };
  const exam = await send("/tests", { bank_id: bank.id, name: "Europe exam", kind: "fixed", settings: { form } });
  const group = await send("/classes", { name: "7C" });
  await send(`/classes/${group.id}/students`, {
    students: ["Una Vale", "Ivo Reed", "Kit Moss"].map((name) => ({ name })),
  });
  const [assignment] = await send(`/tests/${exam.id}/assignments`, { audiences: [{ class_id: group.id }] });

  await page.goto(`/assignments/${assignment.id}`);
  await link(page, "On paper").click();
  await button(page, "Make forms").click();
  await link(page, "Print forms and keys").click();
  await expect(page.getByText("What is the capital of Portugal?")).toHaveCount(2);
  await inspect(page, "paper-print");
  await page.getByText("Answer keys").click();
  await expect(page.getByRole("cell", { name: "Prague" })).toHaveCount(2);
  await inspect(page, "paper-keys");
  await link(page, "On paper").click();
  const sheet = "Student,Form,1,2,3,4,5\nUna Vale,A,B,Praha,Rome,,2\nIvo Reed,B,b,praha,,,1\nKit Moss,A,A,Brno,Rome,,1";
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "marks.csv", mimeType: "text/csv", buffer: Buffer.from(sheet) });
  await expect(page.getByRole("row", { name: /Una Vale/ })).toContainText("4/10");
  await inspect(page, "paper-results");
  await button(page, "Enter 3 results").click();
  await expect(link(page, "Una Vale")).toBeVisible();

  await link(page, "Results").click();
  await link(page, "Answers by item").click();
  await link(page, /Czechia/).click();
  await page.emulateMedia({ colorScheme: "dark" });
  await button(page, "Accept “Praha”").click();
  await expect(page.getByText("Accepted “Praha” · 2 scores changed")).toBeVisible();
  await inspect(page, "repair-typed");
  await page.emulateMedia({ colorScheme: "light" });
  await link(page, "Answers by item").click();
  await inspect(page, "repair-items");
  await link(page, /Portugal/).click();
  await field(page, "Correct the key").check();
  await expect(page.getByText("Nothing would change")).toBeVisible();
  await field(page, "Lisbon").check();
  await expect(page.getByText("2 scores would move")).toBeVisible();
  await field(page, "Porto").uncheck();
  await expect(page.getByText("3 scores would move")).toBeVisible();
  await expect(page.getByRole("row", { name: /Una Vale/ })).toContainText("6/10 → 8/10");
  await inspect(page, "repair-preview");
  await button(page, "Apply the repair").click();
  await expect(page.getByText("Rekeyed · 3 scores changed")).toBeVisible();

  await page.goto(`/assignments/${assignment.id}/marking`);
  await page.getByRole("switch", { name: "Hide names" }).check();
  await expect(page.getByRole("heading", { name: "Answer 1" })).toBeVisible();
  await expect(page.getByText("Una Vale")).toHaveCount(0);
  await inspect(page, "marking-hidden");
});
