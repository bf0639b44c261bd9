import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { screens } from "./screens";

/** BenchmarkScreens, in api, serves the school and describes it. */
const school: { url: string; cookies: Record<string, string>; ids: Record<string, number> } = JSON.parse(
  process.env.BENCH_SCHOOL ?? "{}",
);

test("every route of the app is timed", () => {
  const shape = (path: string) => path.replace(/\?.*/, "").replace(/\$\w+/g, "$");
  const timed = Object.values(screens).flat().map(shape);
  const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith("routes.ts"));
  const paths = files.flatMap((name) => [...readFileSync(`src/${name}`, "utf8").matchAll(/path: "(.*)"/g)]);
  const missed = paths.map(([, path = ""]) => path).filter((path) => !timed.some((s) => s.endsWith(shape(path))));
  expect(missed).toEqual([]);
});

interface Timing {
  /** From asking for the page until it has last been drawn. */
  drawn: number;
  requests: number;
  slowest: number;
  failed: boolean;
}

/** Runs in the page, before its own scripts. */
function watch() {
  const quiet = 200;
  let underWay = 0;
  let changed = 0;
  const fetch = window.fetch;
  window.fetch = (...request) => {
    underWay++;
    return fetch(...request).finally(() => {
      underWay--;
      changed = performance.now();
    });
  };
  // A timer that is set in a frame fires once that frame has been drawn.
  const afterDrawing = () => requestAnimationFrame(() => setTimeout(() => (changed = performance.now())));
  new MutationObserver(afterDrawing).observe(document, { childList: true, subtree: true });
  const settled = new Promise<Timing>((resolve) => {
    const look = () => {
      const shown = document.body?.textContent.trim() && !document.querySelector("[aria-label=Loading]");
      if (!shown || underWay > 0 || performance.now() - changed < quiet) return void setTimeout(look, quiet / 2);
      const calls = performance.getEntriesByType("resource").filter(({ name }) => name.includes("/api/"));
      resolve({
        drawn: changed,
        requests: calls.length,
        slowest: Math.max(0, ...calls.map(({ duration }) => duration)),
        failed: document.body.textContent.includes("This could not be shown"),
      });
    };
    look();
  });
  Object.assign(window, { settled });
}

test("time the screens", async ({ page, context }) => {
  await page.addInitScript(watch);
  const open = async (path: string) => {
    await page.goto(school.url + path.replace(/\$(\w+)/g, (_, name) => String(school.ids[name])), {
      waitUntil: "commit",
    });
    return page.evaluate(() => Reflect.get(window, "settled") as Promise<Timing>);
  };
  console.log("   first    median  requests  slowest request");
  for (const [person, paths] of Object.entries(screens)) {
    await context.addCookies([{ name: "ogive_sign_in", value: school.cookies[person] ?? "", url: school.url }]);
    for (const path of paths.filter((path) => new RegExp(process.env.BENCH_ONLY ?? "").test(path))) {
      const visits = [await open(path), await open(path), await open(path)] as const;
      const median = (of: keyof Timing) => visits.map((visit) => Number(visit[of])).sort((a, b) => a - b)[1] ?? 0;
      const cells = [visits[0].drawn, median("drawn"), median("requests"), median("slowest")];
      console.log(`${cells.map((n) => n.toFixed(0).padStart(8)).join("  ")}  ${path}, as ${person}`);
      expect.soft(median("failed"), path).toBe(0);
    }
  }
});
