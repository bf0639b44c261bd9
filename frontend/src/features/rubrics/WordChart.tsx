import { useElementSize } from "@mantine/hooks";
import { type KeyboardEvent, type PointerEvent, useId } from "react";
import type { FuzzyShape, RubricWord } from "@/api/schema";
import { decimal, t } from "@/i18n";
import classes from "./Rubrics.module.css";
import { type Handle, isMovable, move, outline, peakOf, placeOf, type Range, stepOf, tidy } from "./shapes";

const pointNames: Record<FuzzyShape["kind"], string[]> = {
  triangle: [t("starts"), t("peaks"), t("ends")],
  trapezoid: [t("starts"), t("is full from"), t("is full to"), t("ends")],
  gaussian: [t("peaks"), t("spreads")],
};

export function pointName({ name, shape }: RubricWord, point: number): string {
  return `${name} ${pointNames[shape.kind][point]}`;
}

export function colourOf(word: number, words: number): string {
  return `oklch(0.6 0.14 ${30 + (word / (words - 1)) * (words > 3 ? 240 : 140)})`;
}

interface Props<Word> {
  label: string;
  words: Word[];
  range: Range;
  /** A mark to draw a line at. */
  mark?: number;
  joined: boolean;
  onChange(words: Word[]): void;
}

const [height, top, bottom, side] = [170, 28, 138, 14];

/** The shapes of some words, with handles to drag or to move with the arrow keys. */
export function WordChart<Word extends RubricWord>({ label, words, range, mark, joined, onChange }: Props<Word>) {
  const { ref, width: measured } = useElementSize<HTMLDivElement>();
  const clip = useId();
  const [inner, span, step] = [Math.max(measured, 200) - 2 * side, range.max - range.min, stepOf(range)];
  const x = (value: number) => side + ((value - range.min) / span) * inner;
  const y = (membership: number) => bottom - membership * (bottom - top);
  const within = (value: number) => Math.min(Math.max(value, range.min), range.max);

  function drag(event: PointerEvent<SVGCircleElement>, handle: Handle) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const offset = event.clientX - (event.currentTarget.ownerSVGElement?.getBoundingClientRect().left ?? 0) - side;
    onChange(move(words, handle, Math.round((range.min + (offset / inner) * span) / step) * step, range, joined));
  }
  function nudge(event: KeyboardEvent, handle: Handle, from: number) {
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -5, PageUp: 5 }[event.key];
    if (!steps) return;
    event.preventDefault();
    onChange(move(words, handle, from + steps * step, range, joined));
  }

  return (
    <div ref={ref} dir="ltr">
      {/* biome-ignore lint/a11y/useSemanticElements: a drawing cannot be a fieldset. */}
      <svg className={classes.chart} height={height} role="group" aria-label={label}>
        <clipPath id={clip}>
          <rect x={side - 1} width={inner + 2} height={height} />
        </clipPath>
        {[0, 1, 2, 3, 4, 5].map((fifth) => {
          const tick = range.min + (span * fifth) / 5;
          return (
            <g key={fifth}>
              <line x1={x(tick)} x2={x(tick)} y1={top} y2={bottom + 4} stroke="var(--line)" />
              <text x={x(tick)} y={bottom + 24} textAnchor="middle">
                {decimal(tick)}
              </text>
            </g>
          );
        })}
        {words.map(({ id, name, shape }, place) => {
          const peak = x(within(peakOf(shape)));
          const points = outline(shape, range).map(([at, membership]) => `${x(at)},${y(membership)}`);
          return (
            <g key={id} color={colourOf(place, words.length)}>
              <polyline
                points={points.join(" ")}
                clipPath={`url(#${clip})`}
                fill="currentcolor"
                fillOpacity={0.13}
                stroke="currentcolor"
                strokeWidth={2}
              />
              <text x={peak} y={top - 14} textAnchor={peak < 50 ? "start" : peak > inner - 30 ? "end" : "middle"}>
                {name}
              </text>
            </g>
          );
        })}
        {mark !== undefined && (
          <line x1={x(mark)} x2={x(mark)} y1={top} y2={bottom} stroke="var(--ink)" strokeDasharray="4 3" />
        )}
        {words.map((word, place) =>
          [...word.shape.points.keys()]
            .filter((point) => isMovable(word.shape, point, range))
            .map((point) => {
              const [at, membership] = placeOf(word.shape, point, range);
              return (
                <circle
                  key={`${word.id}.${point}`}
                  className={classes.handle}
                  color={colourOf(place, words.length)}
                  cx={x(within(at))}
                  cy={y(membership)}
                  r={7}
                  role="slider"
                  tabIndex={0}
                  aria-label={pointName(word, point)}
                  aria-valuenow={tidy(within(at))}
                  aria-valuemin={range.min}
                  aria-valuemax={range.max}
                  onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
                  onPointerMove={(event) => drag(event, { word: place, point })}
                  onKeyDown={(event) => nudge(event, { word: place, point }, at)}
                />
              );
            }),
        )}
      </svg>
    </div>
  );
}
