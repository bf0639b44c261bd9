import { Badge, Button, Group, SimpleGrid, Text } from "@mantine/core";
import { IconPlus, IconScale } from "@tabler/icons-react";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { body, client } from "@/api/client";
import { api } from "@/api/queries";
import type { RubricDefinition } from "@/api/schema";
import { date, say, t } from "@/i18n";
import { askName } from "@/ui/dialogs";
import { ArchivedSwitch, List } from "@/ui/List";
import { ButtonLink, TextLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Page, Section } from "@/ui/Page";
import { Empty } from "@/ui/Status";

export function RubricsPage() {
  const listing = useListing();
  const [archived, setArchived] = useState(false);
  const rubrics = api.useQuery(
    "get",
    "/api/v1/rubrics",
    { params: { query: { ...listing.query, archived } } },
    steadyRows,
  );
  return (
    <Page
      title={t("Rubrics")}
      actions={
        <>
          <ButtonLink to="/rubrics/learn" variant="default">
            {t("Learn from past grades")}
          </ButtonLink>
          <ButtonLink to="/rubrics/new" leftSection={<IconPlus size={16} />}>
            {t("New rubric")}
          </ButtonLink>
        </>
      }
    >
      <List
        label={t("Rubrics")}
        listing={listing}
        result={rubrics}
        rowKey={({ id }) => id}
        filters={<ArchivedSwitch value={archived} onChange={setArchived} />}
        empty={
          <Empty
            icon={IconScale}
            title={archived ? t("Nothing is archived") : t("No rubrics yet")}
            text={t("A rubric grades with words and rules, and explains every grade.")}
          >
            {!archived && <ButtonLink to="/rubrics/new">{t("Start from a template")}</ButtonLink>}
          </Empty>
        }
        columns={[
          {
            title: t("Name"),
            cell: ({ id, name, blocked, shared }) => (
              <Group gap="xs">
                <TextLink to="/rubrics/$rubricId" params={{ rubricId: id }} fw={550}>
                  {name}
                </TextLink>
                {shared && <Badge>{t("Shared")}</Badge>}
                {blocked && <Badge color="yellow">{t("Needs repair")}</Badge>}
              </Group>
            ),
          },
          { title: t("Owner"), cell: (rubric) => rubric.owner_name },
          { title: t("Version"), cell: (rubric) => rubric.version },
          { title: t("Changed"), cell: (rubric) => date(rubric.updated_at) },
        ]}
      />
    </Page>
  );
}

/** Returns a function that asks for a name, saves a new rubric and opens it. */
export function useCreateRubric() {
  const navigate = useNavigate();
  return (initial: string, definition: RubricDefinition) =>
    askName({
      title: t("New rubric"),
      submit: t("Create"),
      initial,
      async save(name) {
        const { id } = await body(client.POST("/api/v1/rubrics", { body: { name, definition } }));
        await navigate({ to: "/rubrics/$rubricId", params: { rubricId: id } });
      },
    });
}

const translated = <Named extends { name: string }>(named: Named): Named => ({
  ...named,
  name: say({ template: named.name }),
});

function inOwnLanguage(d: RubricDefinition): RubricDefinition {
  const criteria = d.criteria.map((criterion) => translated({ ...criterion, words: criterion.words.map(translated) }));
  return { ...d, criteria, levels: d.levels.map(translated) };
}

export function NewRubricPage() {
  const templates = api.useSuspenseQuery("get", "/api/v1/rubric-templates").data;
  const create = useCreateRubric();
  return (
    <Page
      title={t("New rubric")}
      back={{ label: t("Rubrics"), link: { to: "/rubrics" } }}
      subtitle={t("Each of these works as it is, and you can change every part of it.")}
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {templates.map(({ key, name, about, definition }) => (
          <Section key={key} title={say(name)}>
            <Text size="sm" mih="2lh">
              {say(about)}
            </Text>
            <Group gap={6}>
              {definition.criteria.map((criterion) => (
                <Badge key={criterion.id}>{translated(criterion).name}</Badge>
              ))}
            </Group>
            <Button variant="default" w="fit-content" onClick={() => create(say(name), inOwnLanguage(definition))}>
              {t("Start from this")}
            </Button>
          </Section>
        ))}
      </SimpleGrid>
    </Page>
  );
}
