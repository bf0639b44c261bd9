import { Badge, Button, Group, Stack, Text } from "@mantine/core";
import { api, byId } from "@/api/queries";
import type { Rubric, RubricDefinition } from "@/api/schema";
import { termName } from "@/features/gradebook/termName";
import { dateTime, t } from "@/i18n";
import { Pager } from "@/ui/List";
import { ButtonLink, TextLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Section } from "@/ui/Page";

/** Where a rubric is used, and its earlier versions. */
export function UseTab({ rubric, onRestore }: { rubric: Rubric; onRestore(definition: RubricDefinition): void }) {
  const listing = useListing(10);
  const uses = api.useQuery("get", "/api/v1/rubrics/{id}/columns", byId(rubric.id)).data;
  const params = { path: { id: rubric.id }, query: listing.query };
  const versions = api.useQuery("get", "/api/v1/rubrics/{id}/versions", { params }, steadyRows).data;
  return (
    <Stack>
      <Section
        title={t("Columns that it fills")}
        hint={t("A column keeps its version until you have seen what a newer one changes.")}
      >
        {uses?.length === 0 && <Text size="sm">{t("None yet. Choose “Use in a class” to fill one.")}</Text>}
        {uses?.map((use) => (
          <Group key={use.column_id} gap="xs" mih={30}>
            <TextLink to="/rubric-columns/$columnId" params={{ columnId: use.column_id }} fz="sm" flex={1}>
              {[use.class_name, termName(use.term_name), use.name].join(" · ")}
            </TextLink>
            {use.released && <Badge>{t("Released")}</Badge>}
            <Text size="sm">{t("Version {{version}}", { version: use.version })}</Text>
            {use.version < rubric.version && (
              <ButtonLink
                size="xs"
                variant="light"
                to="/rubric-columns/$columnId/setup"
                params={{ columnId: use.column_id }}
                search={{ version: rubric.version }}
              >
                {t("See what would change")}
              </ButtonLink>
            )}
          </Group>
        ))}
      </Section>
      <Section title={t("Versions")}>
        {versions?.rows.map(({ version, created_at, definition }) => (
          <Group key={version} justify="space-between" mih={30}>
            <Text size="sm">{t("Version {{version}}, saved {{when}}", { version, when: dateTime(created_at) })}</Text>
            {version < rubric.version && (
              <Button size="xs" variant="default" onClick={() => onRestore(definition)}>
                {t("Open version {{version}} in the editor", { version })}
              </Button>
            )}
          </Group>
        ))}
        {versions && <Pager listing={listing} total={versions.total} />}
      </Section>
    </Stack>
  );
}
