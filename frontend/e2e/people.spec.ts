import { button, choose, expect, field, goTo, inspect, link, test } from "./fixtures";

test("students keep one account, and staff share classes and banks", async ({ signInAs }) => {
  const page = await signInAs("Teacher");
  await goTo(page, "Classes");
  await link(page, "6 Maple").click();
  await button(page, "Add students").click();
  await page.getByRole("textbox", { name: "Students", exact: true }).fill("Silva, Bruno\nChloe Martin");
  await button(page, "Check the list").click();
  await expect(button(page, "Add 2 students")).toBeDisabled();
  await field(page, "Account of Silva, Bruno").selectOption("The same as Bruno Silva (06102, 6 Birch)");
  await field(page, "Account of Chloe Martin").selectOption("A new student");
  await button(page, "Add 2 students").click();
  await button(page, "More for Zoë Bakker").click();
  await page.getByRole("menuitem", { name: "Move to another class" }).click();
  await choose(page, "To", "6 Birch");
  await button(page, "Move").click();
  await expect(page.getByRole("row", { name: /Zoë/ })).toContainText("Left the class");
  await inspect(page, "students");

  await link(page, "Teachers").click();
  await choose(page, "Add a co-teacher", /^Helen/);
  await expect(page.getByRole("group", { name: "Helen Achebe" })).toBeVisible();
  await link(page, "Sign-in cards").click();
  await button(page, /^Make \d+ cards/).click();
  await expect(button(page, "Print")).toBeVisible();
  await page.emulateMedia({ media: "print" });
  await expect(button(page, "Print")).toBeHidden();
  await inspect(page, "cards-printed");
  await page.emulateMedia({ media: "screen" });

  await goTo(page, "Item banks");
  await link(page, "Fractions").click();
  await link(page, "Sharing").click();
  await page.getByRole("group", { name: "Helen Achebe" }).getByText("Can edit").click();
  await expect(
    page.getByRole("group", { name: "Helen Achebe" }).getByRole("radio", { name: "Can edit" }),
  ).toBeChecked();
  await inspect(page, "sharing");

  const admin = await signInAs("Administrator");
  await goTo(admin, "People");
  await admin.getByRole("searchbox").fill("chloe");
  await expect(admin.getByRole("row")).toHaveCount(3);
  await button(admin, "More for Chloé Martin").click();
  await admin.getByRole("menuitem", { name: "Merge a duplicate" }).click();
  await admin.getByRole("radio", { name: "Chloe Martin" }).check();
  await inspect(admin, "merge");
  await button(admin, "Merge").click();
  await expect(admin.getByRole("row")).toHaveCount(2);
  await goTo(admin, "Settings");
  await expect(admin.getByRole("switch", { name: /speech/ })).not.toBeChecked();
  await link(admin, "Samir Haddad").click();
  await expect(admin.getByText("Here", { exact: true })).toBeVisible();
  await inspect(admin, "account");
});
