import type { RubricCriterion, RubricDefinition, RubricRule, RubricTerm } from "@/api/schema";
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

/** Identifiers are never reused, or a word picked for a removed term would come to mean a new one. */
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

export function ruleFor(criterion: string, term: string, level: string, weight = 1): RubricRule {
  // biome-ignore lint/suspicious/noThenProperty: it is a rule's conclusion, and no function.
  return { if: [{ criterion, terms: { [term]: 1 } }], then: level, weight };
}

/** Adds a criterion with the grade's words as its terms, and a rule for each. */
export function addCriterion(d: RubricDefinition): RubricDefinition {
  const range = { min: 0, max: 100 };
  const words = d.levels.map(({ id, name, shape }) => ({ id, name, shape }));
  const terms = partition(
    words,
    peaksOf(d.levels, d).map((peak) => carry(peak, d, range)),
    range,
  );
  const name = freshName(d.criteria, (number) => t("Criterion {{number}}", { number }));
  const criterion = { id: freshId(), name, ...range, weight: d.criteria.at(-1)?.weight || 1, terms };
  const next = withCriteria(d, [...d.criteria, criterion]);
  const weight = shareOf(criterion.weight, next.criteria);
  return { ...next, rules: [...next.rules, ...terms.map(({ id }) => ruleFor(criterion.id, id, id, weight))] };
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

/** Puts a term halfway between the two whose peaks lie furthest apart. */
function split<Term extends RubricTerm>(terms: Term[], range: Range, make: (below: Term, above: Term) => Term) {
  const peaks = peaksOf(terms, range);
  const gaps = peaks.slice(1).map((peak, k) => peak - (peaks[k] ?? 0));
  const place = gaps.indexOf(Math.max(...gaps));
  const [below, above] = terms.slice(place, place + 2) as [Term, Term];
  const added = {
    ...make(below, above),
    id: freshId(),
    name: freshName(terms, (number) => t("Term {{number}}", { number })),
  };
  const peak = tidy((peaks[place] ?? 0) + (gaps[place] ?? 0) / 2);
  return {
    below,
    added,
    terms: partition(terms.toSpliced(place + 1, 0, added), peaks.toSpliced(place + 1, 0, peak), range),
  };
}

function dropped<Term extends RubricTerm>(terms: Term[], place: number, range: Range): Term[] {
  return partition(terms.toSpliced(place, 1), peaksOf(terms, range).toSpliced(place, 1), range);
}

/** The new term starts with the rules of the term below it, so that it leaves no gap. */
export function addTerm(d: RubricDefinition, place: number): RubricDefinition {
  const criterion = d.criteria[place] as RubricCriterion;
  const { below, added, terms } = split(criterion.terms, criterion, (term) => term);
  const rules = d.rules.flatMap((rule) => {
    const [only, ...others] = rule.if;
    const copied = only?.criterion === criterion.id && others.length === 0 && !only.not && only.terms[below.id];
    return copied ? [rule, ruleFor(criterion.id, added.id, rule.then, rule.weight)] : [rule];
  });
  return { ...d, rules, criteria: replaced(d.criteria, place, { terms }) };
}

export function removeTerm(d: RubricDefinition, place: number, term: number): RubricDefinition {
  const criterion = d.criteria[place] as RubricCriterion;
  const id = criterion.terms[term]?.id ?? "";
  const rules = d.rules
    .map((rule) => ({
      ...rule,
      if: rule.if.map((c) => (c.criterion === criterion.id ? { ...c, terms: without(c.terms, id) } : c)),
    }))
    .filter((rule) => rule.if.every(({ terms }) => Object.keys(terms).length > 0));
  return { ...d, rules, criteria: replaced(d.criteria, place, { terms: dropped(criterion.terms, term, criterion) }) };
}

export function addLevel(d: RubricDefinition): RubricDefinition {
  const { terms } = split(d.levels, d, (below, above) => ({
    ...below,
    from: tidy((below.from + above.from) / 2),
    value: tidy((below.value + above.value) / 2),
  }));
  return { ...d, levels: terms };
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
  const terms = criterion.terms.map((term) => ({ ...term, shape: rescale(term.shape, criterion, range) }));
  return { ...criterion, ...range, terms };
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
