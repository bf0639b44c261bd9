import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({ testDir: ".", timeout: 0, workers: 1, reporter: "dot", use: tests.use });
