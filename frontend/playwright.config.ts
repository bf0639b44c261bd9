import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/sample.ts",
  timeout: 240_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: process.env.CI === "true",
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 860 },
    locale: "en-GB",
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--use-fake-device-for-media-stream",
      ],
    },
  },
});
