import { Group, Select, type SelectProps, Text } from "@mantine/core";
import { api, byId } from "@/api/queries";
import type { ItemFilter, TreeNode } from "@/api/schema";
import { depthOf } from "@/features/curriculum/tree";
import { t } from "@/i18n";
import { difficulties, statusNames, typeNames } from "./words";

const flagNames = { duplicate: t("Duplicates"), commented: t("With comments"), attention: t("Needing attention") };

interface Props {
  bankId: number;
  nodes: TreeNode[];
  value: ItemFilter;
  onChange(filter: ItemFilter): void;
}

export function Filters({ bankId, nodes, value, onChange }: Props) {
  const facets = api.useQuery("get", "/api/v1/banks/{id}/facets", byId(bankId)).data;
  const depths = new Map(nodes.map(({ id, level }) => [String(id), depthOf[level]]));
  function filter(
    field: keyof ItemFilter,
    label: string,
    any: string,
    options: [string | number, string][],
    more?: SelectProps,
  ) {
    return (
      <Select
        aria-label={label}
        placeholder={any}
        flex={1}
        miw={130}
        limit={300}
        comboboxProps={{ width: 240, position: "bottom-start" }}
        data={[{ value: "", label: any }, ...options.map(([key, name]) => ({ value: String(key), label: name }))]}
        value={value[field] === undefined ? null : String(value[field])}
        onChange={(picked) => onChange({ ...value, [field]: options.find(([key]) => String(key) === picked)?.[0] })}
        {...more}
      />
    );
  }
  return (
    <>
      {filter(
        "node_id",
        t("Topic or concept"),
        t("Any concept"),
        nodes.map(({ id, name }) => [id, name]),
        {
          searchable: true,
          renderOption: ({ option }) => (
            <Text size="sm" ps={(depths.get(option.value) ?? 0) * 14}>
              {option.label}
            </Text>
          ),
        },
      )}
      <Group gap="xs" w="100%">
        {filter("type", t("Type"), t("Any type"), Object.entries(typeNames))}
        {filter("status", t("Status"), t("Not retired"), Object.entries(statusNames))}
        {filter(
          "difficulty",
          t("Difficulty"),
          t("Any difficulty"),
          difficulties.map(({ label }, place) => [place + 1, label]),
        )}
        {filter("tag", t("Tag"), t("Any tag"), facets?.tags.map((tag) => [tag, tag]) ?? [], { searchable: true })}
        {filter("author_id", t("Author"), t("Any author"), facets?.authors.map(({ id, name }) => [id, name]) ?? [])}
        {filter("flag", t("Flag"), t("Flagged or not"), Object.entries(flagNames))}
      </Group>
    </>
  );
}
