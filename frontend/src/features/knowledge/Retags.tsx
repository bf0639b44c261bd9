import { Button, Group, Stack, Text, Title } from "@mantine/core";
import { IconTags } from "@tabler/icons-react";
import { api, byId } from "@/api/queries";
import type { KnowledgeRetag } from "@/api/schema";
import { decimal, t } from "@/i18n";
import { List } from "@/ui/List";
import { ButtonLink, TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { Empty } from "@/ui/Status";
import type { StructureProps } from "./Prerequisites";

export function Retags({ bankId, editable, structure: { concepts, retags, clustered, groups } }: StructureProps) {
  const listing = useListing(10);
  const change = api.useMutation("post", "/api/v1/banks/{id}/item-changes");
  const decline = api.useMutation("post", "/api/v1/banks/{id}/declined-retags");
  const names = new Map(concepts.map(({ id, name }) => [id, name]));
  const move = ({ item_id, version, concept_id }: KnowledgeRetag) =>
    change.mutate({ ...byId(bankId), body: { action: "move", items: [{ item_id, version }], concept_id } });
  const dismiss = ({ item_id, concept_id }: KnowledgeRetag) =>
    decline.mutate({ ...byId(bankId), body: { item_id, concept_id } });
  const suggestion = ({ wrong, concept_id }: KnowledgeRetag) => {
    const concept = names.get(concept_id) ?? "";
    return wrong
      ? t("Seems to test “{{concept}}” instead", { concept })
      : t("Seems to test “{{concept}}” too", { concept });
  };
  return (
    <Stack gap="xs">
      <div>
        <Title order={2}>{t("Items that may have the wrong concept")}</Title>
        <Text size="sm" c="dimmed">
          {clustered > 0
            ? t(
                "Ogive groups the items that the same students get right. Items compared: {{items}}. Groups: {{groups}}.",
                {
                  items: decimal(clustered),
                  groups: decimal(groups),
                },
              )
            : t("Items are compared once 30 students have answered them.")}
        </Text>
      </div>
      <List
        label={t("Items")}
        listing={listing}
        result={{ data: pageOf(retags, listing, ({ title }) => title) }}
        rowKey={({ item_id }) => item_id}
        empty={<Empty icon={IconTags} title={t("Nothing to change so far")} />}
        columns={[
          {
            title: t("Item"),
            cell: ({ item_id, title }) => (
              <TextLink to="/banks/$bankId/items/$itemId" params={{ bankId, itemId: item_id }} fw={550}>
                {title}
              </TextLink>
            ),
          },
          { title: t("Concept"), cell: ({ own_id }) => names.get(own_id) },
          { title: t("Suggestion"), cell: suggestion },
          {
            title: t("Correlation"),
            cell: (retag) =>
              t("{{other}}, against {{own}} with its own", {
                other: decimal(retag.with),
                own: decimal(retag.with_own),
              }),
          },
          {
            title: t("Actions"),
            header: "",
            cell: (retag) =>
              editable && (
                <Group gap={4} justify="flex-end" wrap="nowrap">
                  {retag.wrong ? (
                    <Button size="compact-sm" variant="subtle" onClick={() => move(retag)}>
                      {t("Move it")}
                    </Button>
                  ) : (
                    <ButtonLink
                      size="compact-sm"
                      variant="subtle"
                      to="/banks/$bankId/items/$itemId"
                      params={{ bankId, itemId: retag.item_id }}
                    >
                      {t("Edit")}
                    </ButtonLink>
                  )}
                  <Button size="compact-sm" variant="subtle" onClick={() => dismiss(retag)}>
                    {t("Decline")}
                  </Button>
                </Group>
              ),
          },
        ]}
      />
    </Stack>
  );
}
