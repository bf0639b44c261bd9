import { button, choose, expect, field, goTo, inspect, link, test } from "./fixtures";
import { startProvider } from "./provider";

test("staff sign in through a provider, and a program with a token", async ({ demo, signInAs, visit, request }) => {
  const claims = {
    sub: "1",
    name: "Noor Aziz",
    email: "noor@school.example",
    email_verified: false,
    groups: ["staff"],
  };
  const admin = await signInAs("Administrator");
  await goTo(admin, "Settings");
  await button(admin, "Add a provider").click();
  await admin.getByText("Keycloak", { exact: true }).click();
  await field(admin, "Issuer").fill(await startProvider(claims));
  await field(admin, "Client ID").fill("ogive");
  await field(admin, "Allowed domains").fill("school.example");
  await button(admin, "Add a group").click();
  await field(admin, "Group").fill("staff");
  await inspect(admin, "provider");
  await button(admin, "Check and save").click();
  await expect(button(admin, "More for Keycloak")).toBeVisible();

  const page = await visit(`${demo.url}/account`);
  await button(page, "Sign in with a card or a password").click();
  await inspect(page, "sign-on");
  await button(page, "Sign in with Keycloak").click();
  await expect(page.getByRole("alert")).toContainText("has not verified your e-mail address");
  claims.email_verified = true;
  await page.goto("/account");
  await button(page, "Sign in with a card or a password").click();
  await button(page, "Sign in with Keycloak").click();
  await expect(link(page, "Noor Aziz")).toBeVisible();

  await button(page, "New token").click();
  await field(page, "Name").fill("Nightly export");
  await field(page, "See own classes and their results").check();
  await button(page, "Create").click();
  const headers = { Authorization: `Bearer ${await page.getByLabel("Copy it now").inputValue()}` };
  const status = async () => (await request.get(`${demo.url}/api/v1/classes`, { headers })).status();
  expect(await status()).toBe(200);
  await button(page, "Done").click();
  await inspect(page, "tokens");
  await button(page, "Revoke").click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect.poll(status).toBe(401);

  await link(page, "API reference").click();
  await page.getByRole("searchbox").fill("token");
  await page.getByRole("button", { name: /Create an API token/ }).click();
  await expect(page.getByText("Only GET requests are allowed.")).toBeVisible();
  await expect(page.getByRole("button", { name: /List classes/ })).toBeHidden();
  await inspect(page, "reference");
});

test("an administrator exports and erases a student, hands work over and archives a year", async ({ signInAs }) => {
  const page = await signInAs("Administrator");
  const pick = async (name: string, action: string) => {
    await page.getByRole("searchbox").fill(name);
    await expect(page.getByRole("row")).toHaveCount(2);
    await button(page, `More for ${name}`).click();
    await page.getByRole("menuitem", { name: action }).click();
  };
  await goTo(page, "People");
  const download = page.waitForEvent("download");
  await pick("Bruno Silva", "Export their data");
  expect((await download).suggestedFilename()).toMatch(/^student-\d+\.zip$/);
  await pick("Bruno Silva", "Erase their data");
  await field(page, "Type the student’s name").fill("bruno silva");
  await inspect(page, "erase");
  await button(page, "Erase").click();
  await expect(page.getByText("Nothing matches")).toBeVisible();

  await pick("Helen Achebe", "Hand over their work");
  await choose(page, "Who takes over", /^Samir/);
  await inspect(page, "hand-over");
  await button(page, "Hand over").click();
  await expect(page.getByRole("row", { name: /Helen/ })).toContainText("Disabled");

  await goTo(page, "Classes");
  await button(page, "Archive a year").click();
  await page.getByRole("checkbox", { name: "6 Birch" }).uncheck();
  await inspect(page, "archive-year");
  await button(page, /^Archive \d+ class/).click();
  await expect(page.getByRole("row")).toHaveCount(2);

  await goTo(page, "Audit log");
  await field(page, "Kind").selectOption("Exports");
  await expect(page.getByRole("row")).toHaveCount(2);
  await field(page, "Kind").selectOption("Erasing and archiving");
  await expect(page.getByText(/^Erased the student/)).toBeVisible();
  await inspect(page, "audit-filtered");
});
