import { Box, Group, Progress, Text } from "@mantine/core";
import type { InsightProfile, InsightStanding, TreeNode } from "@/api/schema";
import { depthOf } from "@/features/curriculum/tree";
import { percent, t } from "@/i18n";
import { Section } from "@/ui/Page";
import { bands, StatusTag, Tag } from "./standing";

/** One student's mastery by unit, topic and concept. */
export function MasteryTree({ tree, profile }: { tree: TreeNode[]; profile: InsightProfile }) {
  const units = tree.filter(({ level }) => level === "unit").length;
  return (
    <Section title={t("Mastery")} hint={t("A topic or unit is the weighted mean of the concepts that were asked.")}>
      <div>
        {units > 1 && <Row name={t("Overall")} level="unit" standing={profile.overall} />}
        {tree.map(({ id, name, level }, place) => {
          const standing = profile.nodes[place];
          return standing && <Row key={id} name={name} level={level} standing={standing} />;
        })}
      </div>
    </Section>
  );
}

function Row({ name, level, standing }: Pick<TreeNode, "name" | "level"> & { standing: InsightStanding }) {
  const { mastery, coverage, status, band } = standing;
  const concept = level === "concept";
  const partly = mastery !== undefined && coverage < 0.995;
  return (
    <Group
      role="group"
      aria-label={name}
      gap="xs"
      py={concept ? 4 : 8}
      style={concept ? undefined : { borderTop: "1px solid var(--line)" }}
    >
      <Text
        flex={1}
        miw={100}
        ps={depthOf[level] * 16}
        fw={concept ? 400 : 650}
        size={level === "unit" ? "md" : "sm"}
        dir="auto"
      >
        {name}
        {partly && (
          <Text span size="xs" c="dimmed" fw={400} ms="xs">
            {t("{{share}} asked", { share: percent(coverage) })}
          </Text>
        )}
      </Text>
      {mastery !== undefined && (
        <Group gap="xs" wrap="nowrap" w="min(36%, 300px)" maw={{ base: 42, xs: 300 }}>
          <Progress visibleFrom="xs" flex={1} size={concept ? "xs" : "md"} value={100 * mastery} aria-label={name} />
          <Text size="sm" w={42} ta="end" fw={concept ? 400 : 650} c={concept ? "dimmed" : undefined}>
            {percent(mastery)}
          </Text>
        </Group>
      )}
      <Box w={{ base: 112, xs: 122 }}>
        {(status || mastery === undefined) && <StatusTag status={status ?? "unasked"} />}
        {band && <Tag tone={bands[band].tone}>{bands[band].label}</Tag>}
      </Box>
    </Group>
  );
}
