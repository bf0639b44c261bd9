import { MultiSelect, type MultiSelectProps, Select, type SelectProps } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "@/api/queries";
import type { ItemSummary } from "@/api/schema";
import { t } from "@/i18n";
import { steadyRows } from "@/ui/listing";
import { readableTitle } from "./words";

const held = 500;

/** A bank's newest items, or those that match a search. */
export function useItems(bankId: number, q = "") {
  const params = { path: { id: bankId }, query: { q, per_page: held } };
  return api.useQuery("get", "/api/v1/banks/{id}/items", { params }, { ...steadyRows, staleTime: 10_000 }).data;
}

/** A small bank is searched in the browser, and a large one on the server. */
function useChoices(bankId: number, chosen: number[]) {
  const [search, onSearchChange] = useState("");
  const [typed] = useDebouncedValue(search, 150);
  const newest = useItems(bankId);
  const found = useItems(bankId, newest && newest.total > held ? typed : "");
  const known = new Map<number, ItemSummary>(
    [...(newest?.rows ?? []), ...(found?.rows ?? [])].map((item) => [item.id, item]),
  );
  const others = useQueries({
    queries: (newest ? chosen : [])
      .filter((id) => !newest?.rows.some((item) => item.id === id))
      .map((item_id) =>
        api.queryOptions("get", "/api/v1/banks/{id}/items/{item_id}", { params: { path: { id: bankId, item_id } } }),
      ),
  });
  for (const { data } of others) if (data) known.set(data.id, data);
  const data = [...known.values()]
    .sort((one, other) => one.id - other.id)
    .map(({ id, title }) => ({ value: String(id), label: readableTitle(title) }));
  return { data, onSearchChange, searchable: true, limit: 60, nothingFoundMessage: t("Nothing matches") };
}

type Picking<Props, Value> = Omit<Props, "value" | "onChange"> & {
  bankId: number;
  value: Value;
  onChange(value: Value): void;
};

export function ItemsPicker({ bankId, value, onChange, ...rest }: Picking<MultiSelectProps, number[]>) {
  return (
    <MultiSelect
      placeholder={t("Search the items")}
      hidePickedOptions
      {...useChoices(bankId, value)}
      {...rest}
      value={value.map(String)}
      onChange={(ids) => onChange(ids.map(Number))}
    />
  );
}

/** Picks one item; 0 is none. */
export function ItemPicker({ bankId, value, onChange, ...rest }: Picking<SelectProps, number>) {
  return (
    <Select
      allowDeselect
      {...useChoices(bankId, value ? [value] : [])}
      {...rest}
      value={value ? String(value) : null}
      onChange={(id) => onChange(Number(id))}
    />
  );
}
