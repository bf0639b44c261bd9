import i18next from "i18next";
import type { TextMessage } from "@/api/schema";

// The English text is the key, so English needs no catalogue of its own.
void i18next.init({
  lng: "en",
  resources: {},
  keySeparator: false,
  nsSeparator: false,
  initAsync: false,
  interpolation: { escapeValue: false },
});

type Params = Record<string, string | number>;

/** Translates a constant English text, filling in each {{name}}. */
export function t(text: string, params?: Params): string {
  return i18next.t(text, { replace: params ?? {} });
}

/** Translates a text that holds {{count}}. */
export function plural(count: number, one: string, other: string, params?: Params): string {
  return i18next.t(other, { count, defaultValue_one: one, defaultValue_other: other, replace: { ...params, count } });
}

/** Translates a message from the server. */
export function say(message: TextMessage): string {
  return t(message.template, message.params);
}

export function percent(share: number): string {
  return share.toLocaleString(undefined, { style: "percent", maximumFractionDigits: 0 });
}

export function decimal(value: number, digits = 2): string {
  return value.toLocaleString(undefined, { maximumFractionDigits: digits });
}

export function date(iso: string): string {
  return new Date(iso).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function dateTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
