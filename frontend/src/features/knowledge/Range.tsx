import { Group, Text } from "@mantine/core";
import type { KnowledgeEstimate } from "@/api/schema";
import { percent } from "@/i18n";
import classes from "./Knowledge.module.css";
import { range } from "./parts";

/** A chance, drawn inside its likely range. */
export function Range({ estimate }: { estimate: KnowledgeEstimate }) {
  const { chance, low, high } = estimate;
  return (
    <Group gap="xs" wrap="nowrap">
      <Text span size="sm" fw={600} w={38} ta="end" flex="none">
        {percent(chance)}
      </Text>
      <span className={classes.range} aria-hidden>
        <span style={{ insetInlineStart: `${100 * low}%`, width: `${100 * (high - low)}%` }} />
        <span style={{ insetInlineStart: `${100 * chance - 1.5}%` }} />
      </span>
      <Text span size="xs" c="dimmed" style={{ whiteSpace: "nowrap" }}>
        {range(estimate)}
      </Text>
    </Group>
  );
}
