import type { ItemCurve } from "@/api/schema";

/** The chance of a right answer at an ability. */
export function chanceAt({ a, b, c, s }: ItemCurve, ability: number): number {
  return c + (1 - s - c) / (1 + Math.exp(-a * (ability - b)));
}
