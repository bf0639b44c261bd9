import { Group, MultiSelect, SegmentedControl, Stack, Switch, Text } from "@mantine/core";
import { useMemo } from "react";
import type { ItemDraft } from "@/api/schema";
import { useNodes } from "@/features/banks/useBank";
import { conceptOptions } from "@/features/curriculum/tree";
import { t } from "@/i18n";
import { nearest } from "./words";

const importances = [
  { value: 1, label: t("Minor") },
  { value: 2, label: t("Normal") },
  { value: 4, label: t("Main") },
];

interface Props {
  bankId: number;
  draft: ItemDraft;
  onChange(changed: Partial<ItemDraft>): void;
  invalid: boolean;
}

export function LinksInput({ bankId, draft: { links, all_needed }, onChange, invalid }: Props) {
  const nodes = useNodes(bankId);
  const options = useMemo(() => conceptOptions(nodes), [nodes]);
  const nameOf = (id: number) => nodes.find((node) => node.id === id)?.name;
  const archived = links.filter((link) => !nameOf(link.concept_id));
  const linkTo = (id: number) => links.find((link) => link.concept_id === id) ?? { concept_id: id, importance: 2 };
  return (
    <Stack gap="xs">
      <MultiSelect
        label={t("Concepts it tests")}
        placeholder={links.length === 0 ? t("Choose one or more") : undefined}
        searchable
        selectFirstOptionOnChange
        limit={300}
        maxValues={8}
        error={invalid}
        nothingFoundMessage={t("No such concept. Add it in the bank’s curriculum.")}
        data={[...options, ...archived.map((link) => ({ value: String(link.concept_id), label: t("(archived)") }))]}
        value={links.map((link) => String(link.concept_id))}
        onChange={(ids) => onChange({ links: ids.map((id) => linkTo(Number(id))) })}
      />
      {links.length > 1 && (
        <Switch
          label={t("A student needs all of these to answer")}
          description={
            all_needed ? t("Missing any one leaves only a guess.") : t("Off: each one that they know helps.")
          }
          checked={all_needed ?? false}
          onChange={(event) => onChange({ all_needed: event.currentTarget.checked })}
        />
      )}
      {links.length > 1 &&
        !all_needed &&
        links.map((link, place) => (
          <Group key={link.concept_id} justify="space-between">
            <Text size="sm">{nameOf(link.concept_id)}</Text>
            <SegmentedControl
              size="xs"
              aria-label={t("Importance of {{name}}", { name: nameOf(link.concept_id) ?? "" })}
              data={importances}
              value={nearest(importances, link.importance).value}
              onChange={(importance) => onChange({ links: links.with(place, { ...link, importance }) })}
            />
          </Group>
        ))}
    </Stack>
  );
}
