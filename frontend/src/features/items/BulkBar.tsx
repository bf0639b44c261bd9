import { Autocomplete, Button, Checkbox, Group, Paper, Select, type SelectProps, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { type FormEvent, useState } from "react";
import { api, byId } from "@/api/queries";
import type { ItemBulk, ItemSummary, ItemSummaryPage } from "@/api/schema";
import { useCan } from "@/app/session";
import { useBank, useNodes } from "@/features/banks/useBank";
import { conceptOptions } from "@/features/curriculum/tree";
import { plural, t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { notify } from "@/ui/notify";

interface Props {
  chosen: ItemSummary[];
  page: ItemSummaryPage;
  /** What stands for every item that the list matches. */
  everything: Pick<ItemBulk, "matching" | "q">;
  done(): void;
}

export function BulkBar({ chosen, page, everything, done }: Props) {
  const bank = useBank();
  const can = useCan();
  const concepts = conceptOptions(useNodes(bank.id));
  const tags = api.useQuery("get", "/api/v1/banks/{id}/facets", byId(bank.id)).data?.tags ?? [];
  const banks = api.useQuery("get", "/api/v1/banks", { params: { query: { per_page: 500 } } }).data?.rows ?? [];
  const [extended, setExtended] = useState(false);
  const canExtend = chosen.length === page.rows.length && page.total > chosen.length;
  const all = canExtend && extended;
  const change = api.useMutation("post", "/api/v1/banks/{id}/item-changes", {
    onSuccess: ({ items }) => {
      modals.closeAll();
      notify(plural(items, "Done for {{count}} item.", "Done for {{count}} items."));
      done();
    },
  });
  const target = all ? everything : { items: chosen.map(({ id, version }) => ({ item_id: id, version })) };
  const apply = (bulk: ItemBulk) => change.mutate({ ...byId(bank.id), body: { ...target, ...bulk } });
  const ask = (title: string, question: Question) => () =>
    modals.open({ title, children: <Ask submit={title} {...question} /> });
  const some = (...statuses: string[]) => all || chosen.some(({ status }) => statuses.includes(status));
  const { editable } = bank;
  const reviews = bank.reviewed ? can("items.review") : editable;
  const writable = banks
    .filter(({ access }) => access !== "view")
    .map(({ id, name }) => ({ value: String(id), label: name }));
  const actions: [boolean, string, () => void][] = [
    [reviews && some("draft", "in_review"), t("Approve"), () => apply({ action: "approve" })],
    [editable && bank.reviewed && some("draft"), t("Send for review"), () => apply({ action: "submit" })],
    [editable && bank.reviewed && some("approved"), t("Have them reviewed"), () => apply({ action: "review" })],
    [editable && chosen.some(({ status }) => status === "retired"), t("Restore"), () => apply({ action: "submit" })],
    [
      editable,
      t("Move"),
      ask(t("Move"), {
        label: t("To the concept"),
        options: concepts,
        answered: (id) => apply({ action: "move", concept_id: Number(id) }),
      }),
    ],
    [
      editable,
      t("Add a tag"),
      ask(t("Add a tag"), { label: t("Tag"), suggestions: tags, answered: (tag) => apply({ action: "tag", tag }) }),
    ],
    [
      editable && tags.length > 0,
      t("Remove a tag"),
      ask(t("Remove a tag"), { label: t("Tag"), options: tags, answered: (tag) => apply({ action: "untag", tag }) }),
    ],
    [
      writable.length > 0,
      t("Copy"),
      ask(t("Copy"), {
        label: t("To the bank"),
        options: writable,
        answered: (id) => apply({ action: "copy", bank_id: Number(id) }),
      }),
    ],
    [
      editable && (all || chosen.some(({ exam_only }) => !exam_only)),
      t("Exam-only"),
      () => apply({ action: "exam_only" }),
    ],
    [
      editable && (all || chosen.some(({ exam_only }) => exam_only)),
      t("Allow in practice"),
      () => apply({ action: "allow_practice" }),
    ],
    [editable && some("draft", "in_review", "approved"), t("Retire"), () => apply({ action: "retire" })],
  ];
  return (
    <Paper
      component="section"
      aria-label={t("Chosen items")}
      p="sm"
      pos="sticky"
      bottom={12}
      shadow="md"
      style={{ zIndex: 3 }}
    >
      <Group gap="xs">
        <Text size="sm" fw={600}>
          {all ? t("All that match") : t("{{count}} chosen", { count: chosen.length })}
        </Text>
        {canExtend && (
          <Checkbox
            size="xs"
            label={t("Include the other pages")}
            checked={extended}
            onChange={(event) => setExtended(event.currentTarget.checked)}
          />
        )}
        <Group gap="xs" ms="auto">
          {actions.map(
            ([offered, label, onClick]) =>
              offered && (
                <Button key={label} size="xs" variant="default" disabled={change.isPending} onClick={onClick}>
                  {label}
                </Button>
              ),
          )}
        </Group>
      </Group>
    </Paper>
  );
}

interface Question {
  label: string;
  options?: SelectProps["data"];
  /** Instead of options: anything may be typed. */
  suggestions?: string[];
  answered(value: string): void;
}

function Ask({ label, options, suggestions, answered, submit }: Question & { submit: string }) {
  const [value, setValue] = useState("");
  function onSubmit(event: FormEvent) {
    event.preventDefault();
    answered(value);
  }
  return (
    <form onSubmit={onSubmit}>
      <Stack>
        {options ? (
          <Select
            label={label}
            searchable
            limit={300}
            data={options}
            value={value || null}
            onChange={(picked) => setValue(picked ?? "")}
          />
        ) : (
          <Autocomplete label={label} data-autofocus data={suggestions} value={value} onChange={setValue} />
        )}
        <DialogButtons submit={submit} disabled={!value.trim()} />
      </Stack>
    </form>
  );
}
