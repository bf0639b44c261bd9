import { Button, Checkbox, Group, NumberInput, ScrollArea, Select, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useState } from "react";
import { api, byId } from "@/api/queries";
import type { BlueprintEntry } from "@/api/schema";
import { depthOf } from "@/features/curriculum/tree";
import { difficulties, nearest, readableTitle, typeNames } from "@/features/items/words";
import { plural, t } from "@/i18n";
import { Pager, SearchBox } from "@/ui/List";
import { steadyRows, useListing } from "@/ui/listing";
import { TopicsInput } from "./TopicsInput";

export interface Adding {
  bankId: number;
  /** The items that the form has already. */
  picked: number[];
  examOnly: boolean;
  add(entries: BlueprintEntry[]): void;
}

const whole = { allowDecimal: false, allowNegative: false, min: 1, max: 500 };

function useNodeOptions(bankId: number) {
  const nodes = api.useQuery("get", "/api/v1/banks/{id}/nodes", byId(bankId)).data ?? [];
  const depths = new Map(nodes.map(({ id, level }) => [String(id), depthOf[level]]));
  return {
    searchable: true,
    limit: 300,
    data: nodes.map(({ id, name, items }) => ({ value: String(id), label: `${name} (${items})` })),
    renderOption: ({ option }: { option: { value: string; label: string } }) => (
      <span style={{ paddingInlineStart: 16 * (depths.get(option.value) ?? 0) }}>{option.label}</span>
    ),
  };
}

function Buttons(props: { label: string; disabled: boolean; loading?: boolean; onClick(): void }) {
  const { label, ...rest } = props;
  return (
    <Group justify="flex-end" mt="xs">
      <Button variant="default" onClick={modals.closeAll}>
        {t("Cancel")}
      </Button>
      <Button {...rest}>{label}</Button>
    </Group>
  );
}

const picks = (ids: number[]) => ids.map((item_id) => ({ item_id }));

export function PickItems({ bankId, picked, add }: Adding) {
  const listing = useListing(50);
  const [node, setNode] = useState<string | null>(null);
  const [chosen, setChosen] = useState<number[]>([]);
  const query = { ...listing.query, status: "approved" as const, node_id: Number(node) || undefined };
  const page = api.useQuery(
    "get",
    "/api/v1/banks/{id}/items",
    { params: { path: { id: bankId }, query } },
    steadyRows,
  ).data;
  return (
    <Stack gap="sm">
      <Group gap="xs">
        <SearchBox label={t("Items")} listing={listing} />
        <Select
          {...useNodeOptions(bankId)}
          aria-label={t("Topic or concept")}
          placeholder={t("Any topic")}
          allowDeselect
          value={node}
          onChange={(id) => {
            setNode(id);
            listing.setPage(1);
          }}
        />
      </Group>
      <ScrollArea h="50vh" type="auto">
        <Stack gap="xs" p={2}>
          {page?.total === 0 && <Text c="dimmed">{t("No approved item matches.")}</Text>}
          {page?.rows.map(({ id, title, type, curve, exam_only }) => (
            <Checkbox
              key={id}
              label={readableTitle(title) || typeNames[type]}
              description={[
                typeNames[type],
                type !== "text" && nearest(difficulties, curve.b).label,
                exam_only && t("Exam-only"),
              ]
                .filter(Boolean)
                .join(" · ")}
              disabled={picked.includes(id)}
              checked={picked.includes(id) || chosen.includes(id)}
              onChange={() => setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id])}
            />
          ))}
        </Stack>
      </ScrollArea>
      <Pager listing={listing} total={page?.total ?? 0} />
      <Buttons
        label={plural(chosen.length, "Add {{count}} item", "Add {{count}} items")}
        disabled={chosen.length === 0}
        onClick={() => add(picks(chosen))}
      />
    </Stack>
  );
}

export function DrawItems({ bankId, add }: Adding) {
  const [node, setNode] = useState<string | null>(null);
  const [count, setCount] = useState<number | string>(3);
  return (
    <Stack gap="sm">
      <Text size="sm">{t("Each student gets a draw of their own. Essays are never drawn: pick those.")}</Text>
      <Select {...useNodeOptions(bankId)} label={t("Topic or concept")} value={node} onChange={setNode} />
      <NumberInput {...whole} label={t("Questions")} value={count} onChange={setCount} />
      <Buttons
        label={t("Add the draw")}
        disabled={!node || !count}
        onClick={() => add([{ node_id: Number(node), count: Number(count) }])}
      />
    </Stack>
  );
}

export function AssembleItems({ bankId, picked, examOnly, add }: Adding) {
  const [nodeIds, setNodeIds] = useState<number[]>([]);
  const [count, setCount] = useState<number | string>(10);
  const [difficulty, setDifficulty] = useState(0);
  const propose = api.useMutation("post", "/api/v1/form-proposal", {
    meta: { quiet: true },
    onSuccess: (ids) => add(picks(ids)),
  });
  const body = {
    bank_id: bankId,
    node_ids: nodeIds,
    count: Number(count),
    difficulty,
    without: picked,
    exam_only: examOnly,
  };
  return (
    <Stack gap="sm">
      <Text size="sm">
        {t(
          "Ogive shares the questions out by the curriculum’s weights, and picks the items that suit the difficulty best. You can change them afterwards.",
        )}
      </Text>
      <TopicsInput bankId={bankId} value={nodeIds} onChange={setNodeIds} />
      <Group grow>
        <NumberInput {...whole} label={t("Questions")} value={count} onChange={setCount} />
        <Select
          label={t("Difficulty")}
          data={difficulties.map(({ value, label }) => ({ value: String(value), label }))}
          value={String(difficulty)}
          onChange={(value) => setDifficulty(Number(value))}
        />
      </Group>
      <Buttons
        label={t("Assemble")}
        disabled={nodeIds.length === 0 || !count}
        loading={propose.isPending}
        onClick={() => propose.mutate({ body })}
      />
    </Stack>
  );
}
