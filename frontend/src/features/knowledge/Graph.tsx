import type { KnowledgeLink, KnowledgeStructure } from "@/api/schema";
import { t } from "@/i18n";
import { ChartFrame } from "@/ui/ChartFrame";
import classes from "./Knowledge.module.css";

const [width, mostConcepts, longestName] = [820, 24, 30];

export const keyOf = ({ before_id, after_id }: KnowledgeLink) => [before_id, after_id].sort().join("-");

/** Concepts on a ring, in the curriculum's order, joined by their prerequisites and strongest influences. */
export function Graph({ structure: { concepts, influences, prerequisites } }: { structure: KnowledgeStructure }) {
  const accepted = new Set(prerequisites.map(keyOf));
  const strongest = Math.max(...influences.map(({ lift }) => lift - 1));
  const all = [
    ...prerequisites.map((link) => ({ ...link, kind: "accepted", strength: 0.6 })),
    ...influences
      .filter((influence) => !accepted.has(keyOf(influence)))
      .toSorted((a, b) => Number(b.offered) - Number(a.offered))
      .map((link) => ({
        ...link,
        kind: link.offered ? "offered" : "influence",
        strength: (link.lift - 1) / strongest,
      })),
  ];
  const shown = new Set([...new Set(all.flatMap((link) => [link.before_id, link.after_id]))].slice(0, mostConcepts));
  const ring = concepts.filter(({ id }) => shown.has(id));
  const radius = ring.length > 12 ? 200 : 130;
  const height = 2 * radius + 60;
  const places = new Map(
    ring.map(({ id }, place) => {
      const angle = (2 * Math.PI * (place + 0.5)) / ring.length;
      return [id, { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) }];
    }),
  );
  const names = new Map(concepts.map(({ id, name }) => [id, name]));
  const table = [
    [t("Concept"), t("Bears on"), t("Influence"), t("Times the usual"), t("Correlation"), t("Students")],
    ...influences.map((e) => [
      names.get(e.before_id),
      names.get(e.after_id),
      Number(e.influence.toFixed(4)),
      e.lift,
      e.correlation,
      e.students,
    ]),
  ];
  return (
    <ChartFrame label={t("Influence graph")} table={table}>
      <svg
        className={classes.graph}
        viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`}
        role="img"
        aria-label={t("Influence graph")}
      >
        <marker
          id="arrow"
          viewBox="0 0 10 10"
          refX={19}
          refY={5}
          markerWidth={11}
          markerHeight={11}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0 10 5 0 10z" fill="context-stroke" />
        </marker>
        {all.toReversed().map((link) => {
          const [from, to] = [places.get(link.before_id), places.get(link.after_id)];
          return (
            from &&
            to && (
              <path
                key={keyOf(link)}
                data-kind={link.kind}
                d={`M${from.x} ${from.y} Q${(from.x + to.x) / 4} ${(from.y + to.y) / 4} ${to.x} ${to.y}`}
                strokeWidth={0.5 + 3 * link.strength}
                markerEnd={link.kind === "influence" ? undefined : "url(#arrow)"}
              />
            )
          );
        })}
        {[...places].map(([id, { x, y }]) => {
          const name = names.get(id) ?? "";
          return (
            <g key={id}>
              <circle cx={x} cy={y} r={7} />
              <text x={x + (x < 0 ? -14 : 14)} y={1.06 * y + 4} textAnchor={x < 0 ? "end" : "start"}>
                {name.length > longestName ? `${name.slice(0, longestName - 1)}…` : name}
              </text>
            </g>
          );
        })}
      </svg>
    </ChartFrame>
  );
}
