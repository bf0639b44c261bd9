import { Box } from "@mantine/core";
import type { InsightScale } from "@/api/schema";

const [lowest, highest] = [200, 800];
const at = (score: number) => `${(100 * (Math.min(Math.max(score, lowest), highest) - lowest)) / (highest - lowest)}%`;

interface Props {
  score: number;
  margin: number;
  scale?: InsightScale;
  /** Adds the scale's numbers and the levels' names. */
  labelled?: boolean;
}

/** A score and its margin on the scale. The same is always said in text beside it. */
export function ScoreBar({ score, margin, scale, labelled }: Props) {
  const levels = scale?.levels ?? [];
  const y = labelled ? 34 : 10;
  const cuts = new Set([...levels.slice(1).map(({ from }) => from), ...(scale?.pass_score ? [scale.pass_score] : [])]);
  return (
    <Box px={labelled ? "md" : 6} miw={160}>
      <svg width="100%" height={labelled ? 72 : 20} aria-hidden overflow="visible" fontSize={12} display="block">
        <line x1="0" x2="100%" y1={y} y2={y} stroke="var(--line)" strokeWidth={2} />
        {[...cuts].map((cut) => (
          <line key={cut} x1={at(cut)} x2={at(cut)} y1={y - 10} y2={y + 10} stroke="var(--control-line)" />
        ))}
        <line
          x1={at(score - margin)}
          x2={at(score + margin)}
          y1={y}
          y2={y}
          stroke="var(--brand-ink)"
          strokeOpacity={0.35}
          strokeWidth={labelled ? 14 : 8}
        />
        <circle cx={at(score)} cy={y} r={labelled ? 8 : 5} fill="var(--brand-ink)" />
        {labelled && (
          <g textAnchor="middle" fill="var(--ink-soft)">
            {[200, 300, 400, 500, 600, 700, 800].map((tick) => (
              <text key={tick} x={at(tick)} y={64}>
                {tick}
              </text>
            ))}
            {levels.map(({ name, from }, place) => (
              <text
                key={from}
                className="mantine-visible-from-sm"
                x={at(((place ? from : lowest) + (levels[place + 1]?.from ?? highest)) / 2)}
                y={14}
              >
                {name}
              </text>
            ))}
          </g>
        )}
      </svg>
    </Box>
  );
}
