import type { BrowserContextOptions, Page } from "@playwright/test";
import { button, expect, field, goTo, link, textbox } from "./fixtures";
import type { Server } from "./server";

// The steps with which every story begins, from an empty database.

type Visit = (url: string, options?: BrowserContextOptions) => Promise<Page>;

export const password = "plum kettle orbit";

/** Follows the link that the server printed. */
export async function setUp(
  school: Server,
  visit: Visit,
  name: string,
  options?: BrowserContextOptions,
): Promise<Page> {
  await expect.poll(() => school.output).toContain("/setup#");
  const page = await visit(school.output.match(/http\S+setup#\S+/)?.[0] ?? "", options);
  await field(page, "Your name").fill(name);
  await field(page, "Username").fill("first");
  await field(page, "Password").fill(password);
  await button(page, "Create the account").click();
  await expect(page.getByRole("heading", { name: /^Hello/ })).toBeVisible();
  return page;
}

export async function signIn(school: Server, visit: Visit, username: string): Promise<Page> {
  const page = await visit(school.url);
  await page.getByRole("tab", { name: "With a password" }).click();
  await field(page, "Username").fill(username);
  await field(page, "Password").fill(password);
  await button(page, "Sign in").click();
  await expect(page.getByRole("heading", { name: /^Hello/ })).toBeVisible();
  return page;
}

export async function addBank(page: Page, name: string): Promise<void> {
  await goTo(page, "Item banks");
  await button(page, "New bank").click();
  await field(page, "Name").fill(name);
  await button(page, "Create").click();
}

/** Returns the codes on the students' cards. */
export async function addClass(page: Page, name: string, students: string[]): Promise<string[]> {
  await goTo(page, "Classes");
  await button(page, "New class").click();
  await field(page, "Name").fill(name);
  await button(page, "Create").click();
  await button(page, "Add students").click();
  await textbox(page, "Students").fill(students.join("\n"));
  await button(page, "Check the list").click();
  await button(page, /^Add \d+ student/).click();
  await link(page, "Sign-in cards").click();
  await button(page, /^Make \d+ card/).click();
  const codes = page.getByText(/^\w{4}-\w{3}-\w{3}$/);
  await expect(codes).toHaveCount(students.length);
  return codes.allInnerTexts();
}
