import type { ItemCurve } from "@/api/schema";
import { percent, t } from "@/i18n";
import { ChartFrame } from "@/ui/ChartFrame";
import { chanceAt } from "./curve";

const reach = 4;
const x = (ability: number) => 42 + ((ability + reach) / (2 * reach)) * 348;
const y = (chance: number) => 132 - chance * 122;

const students = [
  { ability: -2, label: t("Weak") },
  { ability: 0, label: t("Average") },
  { ability: 2, label: t("Strong") },
];

/** The characteristic curve. It is plain SVG, so that it keeps up with a slider. */
export function CurveChart({ curve }: { curve: ItemCurve }) {
  const label = t("Chance of a right answer, by ability");
  const points = Array.from({ length: 81 }, (_, step) => step / 10 - reach).map(
    (ability) => `${x(ability)},${y(chanceAt(curve, ability))}`,
  );
  const table = [-3, -2, -1, 0, 1, 2, 3].map((ability) => [ability, percent(chanceAt(curve, ability))]);
  return (
    <ChartFrame label={label} table={[[t("Ability"), t("Chance of a right answer")], ...table]}>
      <svg viewBox="0 0 400 156" role="img" aria-label={label} fontSize={11} fill="var(--ink-soft)">
        {[0, 0.5, 1].map((chance) => (
          <g key={chance}>
            <line x1={x(-reach)} x2={x(reach)} y1={y(chance)} y2={y(chance)} stroke="var(--line)" />
            <text x={36} y={y(chance) + 4} textAnchor="end">
              {percent(chance)}
            </text>
          </g>
        ))}
        <polyline points={points.join(" ")} fill="none" stroke="var(--brand-ink)" strokeWidth={2.5} />
        {students.map(({ ability, label: who }) => {
          const chance = chanceAt(curve, ability);
          return (
            <g key={who} textAnchor="middle">
              <circle cx={x(ability)} cy={y(chance)} r={4} fill="var(--brand-ink)" />
              <text x={x(ability)} y={y(chance) + (chance > 0.7 ? 18 : -10)} fill="var(--ink)" fontWeight={600}>
                {percent(chance)}
              </text>
              <text x={x(ability)} y={150}>
                {who}
              </text>
            </g>
          );
        })}
      </svg>
    </ChartFrame>
  );
}
