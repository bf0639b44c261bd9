import AxeBuilder from "@axe-core/playwright";
import { type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { Server } from "./server";

export { expect };

interface Fixtures {
  /** A school with an empty database. */
  school: Server;
  /** The sample school, fresh for each test. */
  demo: Server;
  /** Opens another person's browser. A script error or a blocked resource in it fails the test. */
  visit(url: string, options?: BrowserContextOptions): Promise<Page>;
  /** Opens the sample school as one of its roles, named as on the sign-in page. */
  signInAs(role: string, options?: BrowserContextOptions): Promise<Page>;
}

function running(command: "serve" | "demo") {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  return async ({}, use: (server: Server) => Promise<void>) => {
    const server = new Server(command);
    await server.start();
    await use(server);
    await server.remove();
    expect(server.output).not.toContain("ERROR");
  };
}

export const test = base.extend<Fixtures>({
  school: running("serve"),
  demo: running("demo"),
  visit: async ({ browser }, use) => {
    const errors: string[] = [];
    await use(async (url, options) => {
      const context = await browser.newContext({ baseURL: new URL(url).origin, ...options });
      context.on("weberror", (failure) => errors.push(String(failure.error().stack)));
      context.on("console", (message) => {
        // A refusal by the API is the page's to handle.
        if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
          errors.push(`${message.page()?.url()} ${JSON.stringify(message.location())}: ${message.text()}`);
      });
      const page = await context.newPage();
      await page.goto(url);
      return page;
    });
    for (const context of browser.contexts()) await context.close();
    expect(errors).toEqual([]);
  },
  signInAs: async ({ demo, visit }, use) => {
    await use(async (role, options) => {
      const page = await visit(demo.url, options);
      await page.getByRole("button", { name: new RegExp(`^${role}`) }).click();
      await expect(page.getByRole("heading", { name: /^Hello/ })).toBeVisible();
      return page;
    });
  },
});

/** A gradebook's column that has slid part of the way under the fixed Total column is not too small. */
const scrolledUnder = ({ html, any }: { html: string; any: { data: { messageKey?: string } | null }[] }) =>
  html.includes("_heading_") && any[0]?.data?.messageKey === "partiallyObscured";

/** Checks a screen against WCAG 2.2 AA. With SCREENSHOTS naming a folder, it also saves a picture there. */
export async function inspect(page: Page, name: string): Promise<void> {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  await page.evaluate(() =>
    Promise.allSettled(
      document
        .getAnimations()
        .filter((animation) => animation.effect?.getComputedTiming().endTime !== Infinity)
        .map((animation) => animation.finished),
    ),
  );
  // Otherwise axe reports whatever happens to have slid under the header.
  await page.evaluate(() => scrollTo(0, 0));
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
  }
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ["violations"], preload: false })
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])
    .setLegacyMode()
    .analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.filter((node) => !scrolledUnder(node)).map((node) => `${id}: ${node.html} ${node.any[0]?.message}`),
  );
  expect.soft(found, name).toEqual([]);
}

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

export const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });

export const field = (page: Page, label: string | RegExp) => page.getByLabel(label, { exact: true });

export const textbox = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

export const group = (page: Page, name: string) => page.getByRole("group", { name, exact: true });

export const file = (name: string, lines: string[]) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(lines.join("\n")),
});

/** Follows a link of the main menu. */
export async function goTo(page: Page, name: string): Promise<void> {
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name, exact: true }).click();
}

/** Picks an option of a drop-down. */
export async function choose(page: Page, label: string, option: string | RegExp): Promise<void> {
  await page.getByRole("combobox", { name: label, exact: true }).click();
  await page.getByRole("option", { name: option, exact: true }).click();
}

const square = (fill: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><rect width="90" height="90" fill="${fill}"/></svg>`;

export async function pastePicture(page: Page, into: string, colour: string) {
  await textbox(page, into).focus();
  await textbox(page, into).evaluate((box, svg) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([svg], "picture.svg", { type: "image/svg+xml" }));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, square(colour));
  await page.getByRole("textbox", { name: "Description" }).fill(`${colour} square`);
  await button(page, "Insert").click();
  await expect(textbox(page, into).getByAltText(`${colour} square`)).toBeVisible();
}

/** The gradebook draws only the columns in view, and new ones come last. */
export const wideScreen = { viewport: { width: 1900, height: 860 } };
