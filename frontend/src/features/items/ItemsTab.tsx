import { Badge, Checkbox, Group, Text } from "@mantine/core";
import { IconPencil } from "@tabler/icons-react";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { useState } from "react";
import { api } from "@/api/queries";
import type { ItemFilter, ItemSummary } from "@/api/schema";
import { useBank, useNodes } from "@/features/banks/useBank";
import { decimal, plural, t } from "@/i18n";
import { List } from "@/ui/List";
import { ButtonLink, TextLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Empty } from "@/ui/Status";
import { BulkBar } from "./BulkBar";
import { Filters } from "./Filters";
import { difficulties, nearest, readableTitle, statusNames, typeNames } from "./words";

export function ItemsTab() {
  const bank = useBank();
  const bankId = bank.id;
  const nodes = useNodes(bankId);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const { node, difficulty } = useSearch({ from: "/app/banks/$bankId/items" });
  const navigate = useNavigate();
  const listing = useListing();
  const [others, setOthers] = useState<ItemFilter>({});
  const filter = { ...others, node_id: node, difficulty };
  const items = api.useQuery(
    "get",
    "/api/v1/banks/{id}/items",
    { params: { path: { id: bankId }, query: { ...listing.query, ...filter } } },
    steadyRows,
  );
  const rows = items.data?.rows ?? [];
  const [ticked, setTicked] = useState<number[]>([]);
  // Only rows that are on screen count, so nothing unseen is changed by mistake.
  const chosen = rows.filter(({ id }) => ticked.includes(id));
  function setFilter(changed: ItemFilter) {
    setOthers(changed);
    listing.setPage(1);
    void navigate({ to: ".", search: { node: changed.node_id, difficulty: changed.difficulty }, replace: true });
  }
  const concept = node && byId.get(node)?.level === "concept" ? node : undefined;
  return (
    <>
      <List
        label={t("Items")}
        listing={listing}
        result={items}
        rowKey={(item) => item.id}
        filters={<Filters bankId={bankId} nodes={nodes} value={filter} onChange={setFilter} />}
        empty={
          <Empty icon={IconPencil} title={t("No items here yet")}>
            {bank.editable &&
              (bank.concepts > 0 ? (
                <ButtonLink to="/banks/$bankId/items/new" params={{ bankId }} search={{ concept }}>
                  {t("Write an item")}
                </ButtonLink>
              ) : (
                <ButtonLink to="/banks/$bankId" params={{ bankId }}>
                  {t("List your concepts first")}
                </ButtonLink>
              ))}
          </Empty>
        }
        columns={[
          {
            title: t("Chosen"),
            width: 40,
            header: (
              <Checkbox
                aria-label={t("Choose all on this page")}
                checked={chosen.length > 0 && chosen.length === rows.length}
                onChange={(event) => setTicked(event.currentTarget.checked ? rows.map(({ id }) => id) : [])}
              />
            ),
            cell: ({ id, title }) => (
              <Checkbox
                aria-label={t("Choose: {{title}}", { title: readableTitle(title) })}
                checked={ticked.includes(id)}
                onChange={(event) =>
                  setTicked(event.currentTarget.checked ? [...ticked, id] : ticked.filter((other) => other !== id))
                }
              />
            ),
          },
          { title: t("Question"), cell: (item) => <Title item={item} /> },
          {
            title: t("Concepts"),
            width: 210,
            cell: (item) => item.links.map((link) => byId.get(link.concept_id)?.name ?? t("(archived)")).join(", "),
          },
          { title: t("Type"), width: 150, cell: (item) => typeNames[item.type] },
          { title: t("Difficulty"), width: 200, cell: (item) => <Difficulty item={item} /> },
        ]}
      />
      {chosen.length > 0 && items.data && (
        <BulkBar
          chosen={chosen}
          page={items.data}
          everything={{ matching: filter, q: listing.query.q }}
          done={() => setTicked([])}
        />
      )}
    </>
  );
}

function Title({ item }: { item: ItemSummary }) {
  const notes = [
    item.passage_key && t("On a passage"),
    item.comments > 0 && plural(item.comments, "{{count}} comment", "{{count}} comments"),
    ...item.tags.map((tag) => `#${tag}`),
  ];
  return (
    <>
      <TextLink to="/banks/$bankId/items/$itemId" params={{ bankId: item.bank_id, itemId: item.id }} lineClamp={2}>
        {readableTitle(item.title) || typeNames[item.type]}
      </TextLink>
      <Group gap={6}>
        {item.status !== "approved" && (
          <Badge color={item.status === "in_review" ? "yellow" : "gray"}>{statusNames[item.status]}</Badge>
        )}
        {item.exam_only && <Badge>{t("Exam-only")}</Badge>}
        {item.duplicate && <Badge color="yellow">{t("Duplicate")}</Badge>}
        <Text size="xs" c="dimmed">
          {notes.filter(Boolean).join(" · ")}
        </Text>
      </Group>
    </>
  );
}

function Difficulty({ item: { curve, difficulty_set, calibrated } }: { item: ItemSummary }) {
  const { b } = calibrated?.ability.curve ?? curve;
  const authored = difficulty_set ? decimal(b) : t("assumed");
  return (
    <>
      {nearest(difficulties, b).label}
      <Text span size="xs" c="dimmed" ms={6}>
        {calibrated ? t("{{b}}, calibrated", { b: decimal(b) }) : authored}
      </Text>
    </>
  );
}
