import type { RubricCriterion, RubricDefinition, RubricRule, RubricWord } from "@/api/schema";
import { t } from "@/i18n";
import { carry, partition, peaksOf, type Range, rescale, tidy } from "./shapes";

/** The props of every part of the editor. */
export interface Editing {
  definition: RubricDefinition;
  onChange(definition: RubricDefinition): void;
}

export function replaced<Item>(items: Item[], place: number, changes: Partial<Item>): Item[] {
  return items.map((item, k) => (k === place ? { ...item, ...changes } : item));
}

/** Identifiers are never reused, or a word picked for a removed word would come to mean a new one. */
function freshId(): string {
  return Math.random().toString(36).slice(2, 10);
}

function freshName(taken: { name: string }[], nameOf: (number: number) => string): string {
  let number = taken.length + 1;
  while (taken.some(({ name }) => name === nameOf(number))) number++;
  return nameOf(number);
}

function shareOf(weight: number, criteria: RubricCriterion[]): number {
  return Math.round((100 * weight) / (Math.max(...criteria.map((c) => c.weight)) || 1)) / 100;
}

/** Changes the criteria. A rule about one criterion that carried its weight goes on doing so. */
export function withCriteria(d: RubricDefinition, criteria: RubricCriterion[]): RubricDefinition {
  const rules = d.rules.map((rule) => {
    const id = rule.if.length === 1 ? rule.if[0]?.criterion : undefined;
    const [before, after] = [d.criteria, criteria].map((list) => list.find((c) => c.id === id));
    const follows =
      before && after && d.inference !== "strongest" && rule.weight === shareOf(before.weight, d.criteria);
    return follows ? { ...rule, weight: shareOf(after.weight, criteria) } : rule;
  });
  return { ...d, criteria, rules };
}

export function ruleFor(criterion: string, word: string, level: string, weight = 1): RubricRule {
  // biome-ignore lint/suspicious/noThenProperty: it is a rule's conclusion, and no function.
  return { if: [{ criterion, words: { [word]: 1 } }], then: level, weight };
}

/** Adds a criterion with the grade's words as its words, and a rule for each. */
export function addCriterion(d: RubricDefinition): RubricDefinition {
  const range = { min: 0, max: 100 };
  const ofLevels = d.levels.map(({ id, name, shape }) => ({ id, name, shape }));
  const words = partition(
    ofLevels,
    peaksOf(d.levels, d).map((peak) => carry(peak, d, range)),
    range,
  );
  const name = freshName(d.criteria, (number) => t("Criterion {{number}}", { number }));
  const criterion = { id: freshId(), name, ...range, weight: d.criteria.at(-1)?.weight || 1, words };
  const next = withCriteria(d, [...d.criteria, criterion]);
  const weight = shareOf(criterion.weight, next.criteria);
  return { ...next, rules: [...next.rules, ...words.map(({ id }) => ruleFor(criterion.id, id, id, weight))] };
}

export function removeCriterion(d: RubricDefinition, id: string): RubricDefinition {
  const next = withCriteria(
    d,
    d.criteria.filter((c) => c.id !== id),
  );
  const rules = next.rules.flatMap((rule) => {
    const kept = rule.if.filter(({ criterion }) => criterion !== id);
    return kept.length === 0 && rule.if.length > 0 ? [] : [{ ...rule, if: kept }];
  });
  return { ...next, rules, levels: d.levels.map((level) => ({ ...level, slopes: without(level.slopes ?? {}, id) })) };
}

export function without<Value>(record: Record<string, Value>, id: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => key !== id));
}

/** Puts a word halfway between the two whose peaks lie furthest apart. */
function split<Word extends RubricWord>(words: Word[], range: Range, make: (below: Word, above: Word) => Word) {
  const peaks = peaksOf(words, range);
  const gaps = peaks.slice(1).map((peak, k) => peak - (peaks[k] ?? 0));
  const place = gaps.indexOf(Math.max(...gaps));
  const [below, above] = words.slice(place, place + 2) as [Word, Word];
  const added = {
    ...make(below, above),
    id: freshId(),
    name: freshName(words, (number) => t("Word {{number}}", { number })),
  };
  const peak = tidy((peaks[place] ?? 0) + (gaps[place] ?? 0) / 2);
  return {
    below,
    added,
    words: partition(words.toSpliced(place + 1, 0, added), peaks.toSpliced(place + 1, 0, peak), range),
  };
}

function dropped<Word extends RubricWord>(words: Word[], place: number, range: Range): Word[] {
  return partition(words.toSpliced(place, 1), peaksOf(words, range).toSpliced(place, 1), range);
}

/** The new word starts with the rules of the word below it, so that it leaves no gap. */
export function addWord(d: RubricDefinition, place: number): RubricDefinition {
  const criterion = d.criteria[place] as RubricCriterion;
  const { below, added, words } = split(criterion.words, criterion, (word) => word);
  const rules = d.rules.flatMap((rule) => {
    const [only, ...others] = rule.if;
    const copied = only?.criterion === criterion.id && others.length === 0 && !only.not && only.words[below.id];
    return copied ? [rule, ruleFor(criterion.id, added.id, rule.then, rule.weight)] : [rule];
  });
  return { ...d, rules, criteria: replaced(d.criteria, place, { words }) };
}

export function removeWord(d: RubricDefinition, place: number, word: number): RubricDefinition {
  const criterion = d.criteria[place] as RubricCriterion;
  const id = criterion.words[word]?.id ?? "";
  const rules = d.rules
    .map((rule) => ({
      ...rule,
      if: rule.if.map((c) => (c.criterion === criterion.id ? { ...c, words: without(c.words, id) } : c)),
    }))
    .filter((rule) => rule.if.every(({ words }) => Object.keys(words).length > 0));
  return { ...d, rules, criteria: replaced(d.criteria, place, { words: dropped(criterion.words, word, criterion) }) };
}

export function addLevel(d: RubricDefinition): RubricDefinition {
  const { words } = split(d.levels, d, (below, above) => ({
    ...below,
    from: tidy((below.from + above.from) / 2),
    value: tidy((below.value + above.value) / 2),
  }));
  return { ...d, levels: words };
}

/** Rules for the level pass to the one below it, or above it if there is none. */
export function removeLevel(d: RubricDefinition, place: number): RubricDefinition {
  const [gone, heir] = [d.levels[place]?.id, (d.levels[place - 1] ?? d.levels[1])?.id ?? ""];
  const rules = d.rules.map((rule) => (rule.then === gone ? concluding(rule, heir) : rule));
  return { ...d, rules, levels: replaced(dropped(d.levels, place, d), 0, { from: d.min }) };
}

export function concluding(rule: RubricRule, level: string): RubricRule {
  // biome-ignore lint/suspicious/noThenProperty: it is a rule's conclusion, and no function.
  return { ...rule, then: level };
}

export function withRange(criterion: RubricCriterion, range: Range): RubricCriterion {
  if (range.max <= range.min) return criterion;
  const words = criterion.words.map((word) => ({ ...word, shape: rescale(word.shape, criterion, range) }));
  return { ...criterion, ...range, words };
}

export function withScale(d: RubricDefinition, range: Range): RubricDefinition {
  if (range.max <= range.min) return d;
  const factor = (range.max - range.min) / (d.max - d.min);
  const levels = d.levels.map((level) => ({
    ...level,
    shape: rescale(level.shape, d, range),
    from: Number(carry(level.from, d, range).toFixed(2)),
    value: carry(level.value, d, range),
    slopes: Object.fromEntries(Object.entries(level.slopes ?? {}).map(([id, slope]) => [id, tidy(slope * factor)])),
  }));
  return { ...d, ...range, levels };
}
