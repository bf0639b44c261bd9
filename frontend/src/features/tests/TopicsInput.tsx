import { Checkbox, Input, Stack, Text } from "@mantine/core";
import { api, byId } from "@/api/queries";
import type { ItemCoveredNode } from "@/api/schema";
import { childrenOf } from "@/features/curriculum/tree";
import { plural, t } from "@/i18n";

interface Props {
  bankId: number;
  /** Units and topics. A whole unit also takes in topics that are added later. */
  value: number[];
  onChange(nodeIds: number[]): void;
}

export function TopicsInput({ bankId, value, onChange }: Props) {
  const nodes = api.useQuery("get", "/api/v1/banks/{id}/nodes", byId(bankId)).data ?? [];
  const children = childrenOf(nodes);
  const label = (node: ItemCoveredNode) => (
    <>
      {node.name}
      <Text span size="xs" c="dimmed" ms="xs">
        {plural(node.items, "{{count}} item", "{{count}} items")}
      </Text>
    </>
  );
  return (
    <Stack gap={8} role="group" aria-label={t("Topics")}>
      <Input.Label labelElement="div">{t("Topics")}</Input.Label>
      {children.get(0)?.map((unit) => {
        const topics = children.get(unit.id) ?? [];
        const all = topics.map(({ id }) => id);
        const chosen = value.includes(unit.id) ? all : all.filter((id) => value.includes(id));
        const others = value.filter((id) => id !== unit.id && !all.includes(id));
        const choose = (ids: number[]) =>
          onChange([...others, ...(ids.length === all.length && ids.length > 0 ? [unit.id] : ids)]);
        const whole = chosen.length > 0 && chosen.length === all.length;
        return (
          <Stack key={unit.id} gap={8}>
            <Checkbox
              fw={600}
              label={label(unit)}
              checked={whole}
              indeterminate={chosen.length > 0 && !whole}
              onChange={() => choose(whole ? [] : all)}
            />
            {topics.map((topic) => (
              <Checkbox
                key={topic.id}
                ms={30}
                label={label(topic)}
                checked={chosen.includes(topic.id)}
                onChange={(event) =>
                  choose(event.currentTarget.checked ? [...chosen, topic.id] : chosen.filter((id) => id !== topic.id))
                }
              />
            ))}
          </Stack>
        );
      })}
    </Stack>
  );
}
