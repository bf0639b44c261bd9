import { Select, Text } from "@mantine/core";
import { IconPencil } from "@tabler/icons-react";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { useState } from "react";
import { api } from "@/api/queries";
import { useBank, useNodes } from "@/features/banks/useBank";
import { depthOf } from "@/features/curriculum/tree";
import { decimal, t } from "@/i18n";
import { ArchivedSwitch, List } from "@/ui/List";
import { ButtonLink, TextLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Empty } from "@/ui/Status";
import { difficulties, nearest, readableTitle, typeNames } from "./words";

export function ItemsTab() {
  const bank = useBank();
  const bankId = bank.id;
  const nodes = useNodes(bankId);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const { node } = useSearch({ from: "/app/banks/$bankId/items" });
  const navigate = useNavigate();
  const listing = useListing();
  const [type, setType] = useState("");
  const [archived, setArchived] = useState(false);
  const query = { ...listing.query, node_id: node, type, archived };
  const items = api.useQuery(
    "get",
    "/api/v1/banks/{id}/items",
    { params: { path: { id: bankId }, query } },
    steadyRows,
  );
  const concept = node && byId.get(node)?.level === "concept" ? node : undefined;
  return (
    <List
      label={t("Items")}
      listing={listing}
      result={items}
      rowKey={(item) => item.id}
      filters={
        <>
          <Select
            aria-label={t("Topic or concept")}
            searchable
            limit={300}
            w={240}
            value={String(node ?? 0)}
            onChange={(id) => navigate({ to: ".", search: { node: Number(id) || undefined }, replace: true })}
            data={[
              { value: "0", label: t("All concepts") },
              ...nodes.map(({ id, name }) => ({ value: String(id), label: name })),
            ]}
            renderOption={({ option }) => (
              <Text size="sm" ps={depthOf[byId.get(Number(option.value))?.level ?? "unit"] * 14}>
                {option.label}
              </Text>
            )}
          />
          <Select
            aria-label={t("Type")}
            w={170}
            value={type}
            onChange={(value) => setType(value ?? "")}
            data={[
              { value: "", label: t("All types") },
              ...Object.entries(typeNames).map(([value, label]) => ({ value, label })),
            ]}
          />
          <ArchivedSwitch value={archived} onChange={setArchived} />
        </>
      }
      empty={
        <Empty icon={IconPencil} title={archived ? t("Nothing is archived") : t("No items here yet")}>
          {bank.editable &&
            !archived &&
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
          title: t("Question"),
          cell: (item) => (
            <TextLink to="/banks/$bankId/items/$itemId" params={{ bankId, itemId: item.id }} lineClamp={2}>
              {readableTitle(item.title)}
            </TextLink>
          ),
        },
        {
          title: t("Concepts"),
          width: 230,
          cell: (item) => item.links.map((link) => byId.get(link.concept_id)?.name ?? t("(archived)")).join(", "),
        },
        { title: t("Type"), width: 150, cell: (item) => typeNames[item.type] },
        {
          title: t("Difficulty"),
          width: 210,
          cell: ({ curve, difficulty_set, calibrated }) => (
            <>
              {nearest(difficulties, (calibrated?.ability.curve ?? curve).b).label}
              <Text span size="xs" c="dimmed" ms={6}>
                {calibrated
                  ? t("{{b}}, calibrated", { b: decimal(calibrated.ability.curve.b) })
                  : difficulty_set
                    ? decimal(curve.b)
                    : t("assumed")}
              </Text>
            </>
          ),
        },
      ]}
    />
  );
}
