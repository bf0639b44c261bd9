import { button, expect, field, inspect, link, test } from "./fixtures";

test("a Spanish browser gets Spanish texts, errors, dates and numbers", async ({ demo, visit }) => {
  const page = await visit(demo.url, { locale: "es-ES" });
  await expect(page.locator("html")).toHaveAttribute("lang", "es");
  await button(page, "Entrar con tarjeta o contraseña").click();
  await field(page, "El código de tu tarjeta").fill("AAAA-AAAA-AAAA");
  await button(page, "Iniciar sesión").click();
  await expect(page.getByText("Ese código no es correcto.")).toBeVisible();
  await page.reload();
  await page.getByRole("button", { name: /^Docente/ }).click();
  await expect(page.getByRole("heading", { name: /^Hola/ })).toBeVisible();
  await inspect(page, "es-home");

  await link(page, "Clases").click();
  await link(page, "6 Birch").click();
  await link(page, "Cuaderno de notas").click();
  await expect(page.getByText(/\d,\d/).first()).toBeVisible();
  await inspect(page, "es-gradebook");
  await link(page, "Rúbricas").click();
  await link(page, "Nueva rúbrica").click();
  await expect(page.getByText("Estructura", { exact: true })).toBeVisible();
  await page.goto("/account");
  await expect(page.getByText(/Desde: \d+ [a-z]{3,4} \d{4}/)).toBeVisible();

  await button(page, "Idioma de la interfaz").click();
  await page.getByRole("menuitem", { name: "English" }).click();
  await expect(page.getByRole("heading", { name: "My account" })).toBeVisible();

  const student = await visit(demo.url, { locale: "es-MX", viewport: { width: 360, height: 700 } });
  await student.getByRole("button", { name: /^Estudiante/ }).click();
  await button(student, "Empezar").first().click();
  await expect(student.getByText(/Pregunta 1/)).toBeVisible();
  expect(await student.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await inspect(student, "es-player");
});
