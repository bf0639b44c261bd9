import type { FuzzyShape, RubricWord } from "@/api/schema";

export interface Range {
  min: number;
  max: number;
}

type Corners = [number, number, number, number];

/** A Gaussian's feet are taken to lie this many standard deviations out. */
const reach = 2.5;

export function corners({ kind, points }: FuzzyShape): Corners {
  const [first = 0, second = 0] = points;
  if (kind === "gaussian") return [first - reach * second, first, first, first + reach * second];
  return [first, second, points.at(-2) ?? 0, points.at(-1) ?? 0];
}

/** Drops the digits that arithmetic leaves behind. */
export function tidy(value: number): number {
  return Number(value.toPrecision(6));
}

export function stepOf({ min, max }: Range): number {
  return 10 ** Math.floor(Math.log10((max - min) / 20));
}

export function peakOf(shape: FuzzyShape): number {
  const [, left, right] = corners(shape);
  return (left + right) / 2;
}

function fromCorners([a, b, c, d]: Corners): FuzzyShape {
  return b === c && a < b && c < d
    ? { kind: "triangle", points: [a, b, d] }
    : { kind: "trapezoid", points: [a, b, c, d] };
}

export function convert(shape: FuzzyShape, kind: FuzzyShape["kind"], range: Range): FuzzyShape {
  const [a, b, c, d] = corners(shape).map(tidy) as Corners;
  // An end word keeps its peak at the end, so that full marks stay fully in it.
  const peak = b <= range.min ? range.min : c >= range.max ? range.max : tidy((b + c) / 2);
  if (kind === "triangle") return { kind, points: [Math.min(a, peak), peak, Math.max(d, peak)] };
  if (kind === "trapezoid") return { kind, points: [a, tidy(b - (b - a) / 5), tidy(c + (d - c) / 5), d] };
  return { kind, points: [peak, tidy(Math.max(peak - a, d - peak, stepOf(range)) / reach)] };
}

export function rescale(shape: FuzzyShape, from: Range, to: Range): FuzzyShape {
  const factor = (to.max - to.min) / (from.max - from.min);
  const isWidth = (place: number) => shape.kind === "gaussian" && place === 1;
  return { ...shape, points: shape.points.map((p, k) => (isWidth(k) ? tidy(p * factor) : carry(p, from, to))) };
}

/** Moves a mark to the same place in another range. */
export function carry(mark: number, from: Range, to: Range): number {
  return tidy(to.min + ((mark - from.min) / (from.max - from.min)) * (to.max - to.min));
}

/** Gives each word a peak from which it falls to its neighbours' peaks. */
export function partition<Word extends RubricWord>(words: Word[], peaks: number[], { min, max }: Range): Word[] {
  return words.map((word, place) => {
    const [before, peak = min, after] = [peaks[place - 1], peaks[place], peaks[place + 1]];
    const outline: Corners = [
      before ?? min,
      before === undefined ? min : peak,
      after === undefined ? max : peak,
      after ?? max,
    ];
    return { ...word, shape: fromCorners(outline) };
  });
}

/** The peaks that partition would give these words: for an end word, the inner end of its plateau. */
export function peaksOf(words: RubricWord[], { min, max }: Range): number[] {
  return words.map(({ shape }, place) => {
    const peak = place === 0 ? corners(shape)[2] : place === words.length - 1 ? corners(shape)[1] : peakOf(shape);
    return Math.min(Math.max(peak, min), max);
  });
}

/** The outline of a shape within a range, as marks with their memberships. */
export function outline(shape: FuzzyShape, { min, max }: Range): [number, number][] {
  if (shape.kind !== "gaussian") return corners(shape).map((mark, k) => [mark, k === 1 || k === 2 ? 1 : 0]);
  const [centre = 0, width = 1] = shape.points;
  const marks = Array.from({ length: 121 }, (_, k) => min + ((max - min) * k) / 120);
  return [[min, 0], ...marks.map((x): [number, number] => [x, Math.exp(-(((x - centre) / width) ** 2) / 2)]), [max, 0]];
}

/** One of a word's points, by their places. */
export interface Handle {
  word: number;
  point: number;
}

/** Where a handle sits. A Gaussian's width is held on the side that faces the middle. */
export function placeOf(shape: FuzzyShape, point: number, range: Range): [mark: number, membership: number] {
  const [centre = 0, width = 0] = shape.points;
  if (shape.kind === "gaussian" && point === 1) {
    return [centre + (centre > (range.min + range.max) / 2 ? -width : width), Math.exp(-0.5)];
  }
  const isFoot = shape.kind !== "gaussian" && (point === 0 || point === shape.points.length - 1);
  return [shape.points[point] ?? 0, isFoot ? 0 : 1];
}

/** The outer corners of an end word stay at the end of the range. */
export function isMovable({ kind, points }: FuzzyShape, point: number, { min, max }: Range): boolean {
  return kind !== "trapezoid" || (point < 2 ? (points[1] ?? 0) > min : (points[2] ?? 0) < max);
}

/** A shoulder and the neighbour's foot that stands under it are joined. */
function joinedTo(words: RubricWord[], start: Handle): Handle[] {
  const pairs = words.slice(1).flatMap(({ shape: upper }, word): [Handle, Handle][] => {
    const lower = words[word]?.shape;
    if (!lower || lower.kind === "gaussian" || upper.kind === "gaussian") return [];
    const last = lower.points.length - 1;
    return [0, 1]
      .filter((k) => lower.points[last - 1 + k] === upper.points[k])
      .map((k) => [
        { word, point: last - 1 + k },
        { word: word + 1, point: k },
      ]);
  });
  const found = [start];
  const same = (a: Handle) => (b: Handle) => a.word === b.word && a.point === b.point;
  for (const handle of found) {
    const partners = pairs.filter((pair) => pair.some(same(handle))).flat();
    found.push(...partners.filter((partner) => !found.some(same(partner))));
  }
  return found;
}

/** Moves a handle towards a mark, as far as the order of the corners allows. */
export function move<Word extends RubricWord>(
  words: Word[],
  handle: Handle,
  to: number,
  range: Range,
  joined: boolean,
): Word[] {
  const handles = joined ? joinedTo(words, handle) : [handle];
  let mark = Math.min(Math.max(to, range.min), range.max);
  for (const { word, point } of handles) {
    const shape = words[word]?.shape;
    if (shape?.kind === "gaussian") {
      if (point === 1) mark = Math.max(Math.abs(mark - (shape.points[0] ?? 0)), stepOf(range));
    } else if (shape) {
      mark = Math.min(Math.max(mark, shape.points[point - 1] ?? mark), shape.points[point + 1] ?? Infinity);
    }
  }
  return words.map((word, place) => {
    const moved = (k: number) => handles.some((h) => h.word === place && h.point === k);
    return { ...word, shape: { ...word.shape, points: word.shape.points.map((p, k) => (moved(k) ? tidy(mark) : p)) } };
  });
}
