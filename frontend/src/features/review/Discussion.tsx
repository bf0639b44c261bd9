import { Button, Group, Text, Textarea } from "@mantine/core";
import type { FormEvent } from "react";
import { api } from "@/api/queries";
import type { Item } from "@/api/schema";
import { kindOf } from "@/features/tests/kinds";
import { dateTime, t } from "@/i18n";
import { TextLink } from "@/ui/links";
import { Section } from "@/ui/Page";
import { useDraft } from "@/ui/useDraft";

const of = (item: Item) => ({ params: { path: { id: item.bank_id, item_id: item.id } } });

export function Comments({ item }: { item: Item }) {
  const comments = api.useQuery("get", "/api/v1/banks/{id}/items/{item_id}/comments", of(item)).data ?? [];
  const draft = useDraft(`comment:${item.id}`, "");
  const add = api.useMutation("post", "/api/v1/banks/{id}/items/{item_id}/comments", {
    onSuccess: () => draft.reset(""),
  });
  function submit(event: FormEvent) {
    event.preventDefault();
    add.mutate({ ...of(item), body: { text: draft.value } });
  }
  return (
    <Section title={t("Comments")}>
      {comments.map(({ id, author_name, version, created_at, text }) => (
        <div key={id}>
          <Text size="xs" c="dimmed">
            {t("{{name}}, on version {{version}}, {{time}}", {
              name: author_name,
              version,
              time: dateTime(created_at),
            })}
          </Text>
          <Text size="sm" dir="auto" style={{ whiteSpace: "pre-wrap" }}>
            {text}
          </Text>
        </div>
      ))}
      <form onSubmit={submit}>
        <Group align="flex-end" gap="xs">
          <Textarea
            flex={1}
            aria-label={t("Your comment")}
            dir="auto"
            value={draft.value}
            onChange={(event) => draft.set(event.currentTarget.value)}
          />
          <Button type="submit" variant="default" disabled={!draft.value.trim()} loading={add.isPending}>
            {t("Add the comment")}
          </Button>
        </Group>
      </form>
    </Section>
  );
}

export function WhereUsed({ item }: { item: Item }) {
  const uses = api.useQuery("get", "/api/v1/banks/{id}/items/{item_id}/tests", of(item)).data;
  return (
    <Section title={t("Where it is used")} hint={uses?.length === 0 ? t("No test can draw it now.") : undefined}>
      {uses?.map(({ test_id, name, kind, own, owner_name }) => (
        <Text key={test_id} size="sm">
          {own ? (
            <TextLink to="/tests/$testId" params={{ testId: test_id }} fw={550} underline="always">
              {name}
            </TextLink>
          ) : (
            name
          )}
          {` · ${kindOf(kind).label} · ${owner_name}`}
        </Text>
      ))}
    </Section>
  );
}
