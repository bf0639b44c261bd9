import i18next from "i18next";
import type { TextMessage } from "@/api/schema";
import { language, locale } from "./language";

// The English text is the key, so English needs no catalogue of its own.
void i18next.init({
  lng: language,
  fallbackLng: false,
  resources: {},
  keySeparator: false,
  nsSeparator: false,
  initAsync: false,
  interpolation: { escapeValue: false },
});

const catalogues = import.meta.glob<Record<string, string>>("./*/*.json", { import: "default" });

async function load(part: "player" | "app" | "server"): Promise<void> {
  i18next.addResourceBundle(language, "translation", await catalogues[`./${language}/${part}.json`]?.());
}

// Waiting here lets any module translate as it loads. The player waits only for its own texts.
if (language !== "en") {
  document.documentElement.lang = language;
  const [player, server] = [load("player"), load("server")];
  await (location.pathname.startsWith("/play/") ? player : Promise.all([player, server, load("app")]));
}

type Params = Record<string, string | number>;

// Years and short counts take no separator.
const numbers = new Intl.NumberFormat(locale, { useGrouping: "min2", maximumFractionDigits: 6 });

/** Translates a constant English text, filling in each {{name}}. */
export function t(text: string, params: Params = {}): string {
  const written = Object.entries(params).map(([name, value]) => [
    name,
    typeof value === "number" ? numbers.format(value) : value,
  ]);
  return i18next.t(text, { replace: Object.fromEntries(written) });
}

const plurals = new Intl.PluralRules(language);

/** Translates a text that holds {{count}}. */
export function plural(count: number, one: string, other: string, params?: Params): string {
  return t(plurals.select(count) === "one" ? one : other, { ...params, count });
}

/** Translates a message from the server. */
export function say({ template, params, parts = {}, decimals = [] }: TextMessage): string {
  return t(template, {
    ...params,
    ...Object.fromEntries(decimals.map((name) => [name, Number(params?.[name])])),
    ...Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, say(part)])),
  });
}

export function percent(share: number): string {
  return share.toLocaleString(locale, { style: "percent", maximumFractionDigits: 0 });
}

export function decimal(value: number, digits = 2): string {
  return value.toLocaleString(locale, { maximumFractionDigits: digits, signDisplay: "negative" });
}

/** A number as one would type it, without separators of thousands. */
export function plain(value: number, digits = 2): string {
  return value.toLocaleString(locale, { maximumFractionDigits: digits, useGrouping: false });
}

export function bytes(count: number): string {
  const units = ["kilobyte", "megabyte", "gigabyte", "terabyte"];
  const step = Math.min(Math.max(Math.floor(Math.log10(count) / 3), 1), units.length);
  return (Math.ceil(count / 1000) / 1000 ** (step - 1)).toLocaleString(locale, {
    style: "unit",
    unit: units[step - 1],
    maximumSignificantDigits: 3,
  });
}

export function date(iso: string): string {
  return new Date(iso).toLocaleDateString(locale, { dateStyle: "medium" });
}

export function dateTime(iso: string, timeZone?: string): string {
  return new Date(iso).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short", timeZone });
}
