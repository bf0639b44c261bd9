import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { button, expect, goTo, inspect, test } from "./fixtures";

test("an administrator sees why a backup failed, and takes another", async ({ demo, signInAs }) => {
  const page = await signInAs("Administrator");
  await goTo(page, "System");
  await expect(page.getByText("None yet")).toBeVisible();
  await expect(page.getByRole("region", { name: "Storage" })).toContainText("SQLite");

  const folder = join(demo.data, "backups");
  writeFileSync(folder, "");
  await button(page, "Back up now").click();
  await expect(page.getByRole("region", { name: "Backups" }).getByRole("alert")).toContainText("could not be written");
  await expect(page.getByRole("table", { name: "Failures" })).toContainText("not a directory");
  await expect(page.getByRole("row", { name: /Backup Samir Haddad/ })).toContainText("Failed");
  await inspect(page, "system-failed");
  demo.output = demo.output.replace('ERROR msg="backing up failed"', "");

  rmSync(folder);
  await button(page, "Back up now").click();
  await page.getByText("1 file", { exact: true }).click();
  await expect(page.getByRole("table", { name: "Backups" })).toContainText(readdirSync(folder)[0] ?? "no file");
  await expect(page.getByRole("row", { name: /Backup Samir Haddad/ }).first()).toContainText("Finished");
  await page.emulateMedia({ colorScheme: "dark" });
  await inspect(page, "system-dark");
});
