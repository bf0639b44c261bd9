import { Box, Button, Text } from "@mantine/core";
import { IconListTree } from "@tabler/icons-react";
import { api, byId } from "@/api/queries";
import { useBank, useNodes } from "@/features/banks/useBank";
import { difficulties } from "@/features/items/words";
import { t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { type Column, List } from "@/ui/List";
import { ButtonLink, TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { Empty } from "@/ui/Status";

/** Approved items by concept and difficulty. */
export function CoverageTab() {
  const { id: bankId, name } = useBank();
  const nodes = useNodes(bankId);
  const spreads = api.useSuspenseQuery("get", "/api/v1/banks/{id}/coverage", byId(bankId)).data;
  const listing = useListing();
  const counts = new Map(spreads.map(({ concept_id, difficulty, items }) => [`${concept_id}:${difficulty}`, items]));
  const names = new Map(nodes.map((node) => [node.id, node.name]));
  const rows = nodes
    .filter(({ level }) => level === "concept")
    .map((node) => ({
      ...node,
      topic: names.get(node.parent_id) ?? "",
      counts: difficulties.map((_, place) => counts.get(`${node.id}:${place + 1}`) ?? 0),
    }));
  const most = spreads.reduce((largest, { items }) => Math.max(largest, items), 1);
  const bands = difficulties.map(
    ({ label }, place): Column<(typeof rows)[number]> => ({
      title: label,
      width: 120,
      cell: (row) => {
        const count = row.counts[place] ?? 0;
        return (
          <Box
            ta="center"
            bdrs="sm"
            bg={`color-mix(in srgb, var(--mantine-color-brand-5) ${count && 10 + (35 * count) / most}%, transparent)`}
          >
            {count === 0 ? (
              <Text size="sm" c="dimmed">
                {count}
              </Text>
            ) : (
              <TextLink
                to="/banks/$bankId/items"
                params={{ bankId }}
                search={{ node: row.id, difficulty: place + 1 }}
                display="block"
                py={3}
                fw={600}
                c="var(--ink)"
                aria-label={`${row.name}, ${label}: ${count}`}
              >
                {count}
              </TextLink>
            )}
          </Box>
        );
      },
    }),
  );
  const save = () =>
    downloadCsv(name, [
      [t("Topic"), t("Concept"), ...difficulties.map(({ label }) => label)],
      ...rows.map((row) => [row.topic, row.name, ...row.counts]),
    ]);
  return (
    <List
      label={t("Coverage")}
      listing={listing}
      result={{ data: pageOf(rows, listing, (row) => `${row.topic} ${row.name}`) }}
      rowKey={({ id }) => id}
      filters={
        <>
          <Text size="sm" c="dimmed" flex={1}>
            {t("Approved items, by the difficulty that a teacher set. A gap shows what to write next.")}
          </Text>
          <Button variant="default" onClick={save}>
            {t("Export")}
          </Button>
        </>
      }
      empty={
        <Empty icon={IconListTree} title={t("No concepts yet")}>
          <ButtonLink to="/banks/$bankId" params={{ bankId }}>
            {t("List your concepts first")}
          </ButtonLink>
        </Empty>
      }
      columns={[
        { title: t("Topic"), cell: (row) => row.topic },
        { title: t("Concept"), cell: (row) => row.name },
        ...bands,
      ]}
    />
  );
}
