/** Each language, by its own name. */
export const languages = { en: "English", es: "Español" };
export type Language = keyof typeof languages;

const storageKey = "language";
const isLanguage = (code: string | null | undefined): code is Language => Object.hasOwn(languages, code ?? "");
const inBrowser = typeof document !== "undefined";
const preferred = inBrowser ? navigator.languages : [];
const baseOf = (tag: string) => tag.split("-")[0];

/** The one chosen on this device, or else the browser's. */
export const language: Language =
  [inBrowser ? localStorage.getItem(storageKey) : null, ...preferred.map(baseOf)].find(isLanguage) ?? "en";

/** For dates and numbers: the browser's region, since Mexico and Spain write them differently. */
export const locale: string = preferred.find((tag) => baseOf(tag) === language) ?? language;

/** Reloads the page, since texts are translated as their modules load. */
export function chooseLanguage(chosen: Language): void {
  localStorage.setItem(storageKey, chosen);
  location.reload();
}
