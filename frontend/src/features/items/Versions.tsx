import { Accordion } from "@mantine/core";
import { api } from "@/api/queries";
import type { ItemVersion } from "@/api/schema";
import { dateTime, t } from "@/i18n";
import { Question } from "@/question/Question";
import { Section } from "@/ui/Page";

export function Versions({ bankId, itemId }: { bankId: number; itemId: number }) {
  const params = { path: { id: bankId, item_id: itemId } };
  const versions = api.useQuery("get", "/api/v1/banks/{id}/items/{item_id}/versions", { params }).data ?? [];
  if (versions.length < 2) return null;
  return (
    <Section title={t("Versions")}>
      <Accordion order={3} keepMounted={false}>
        {versions.map((version) => (
          <Accordion.Item key={version.version} value={String(version.version)}>
            <Accordion.Control fz="sm">
              {t("Version {{version}}, by {{name}}, {{time}}", {
                version: version.version,
                name: version.author_name,
                time: dateTime(version.created_at),
              })}
            </Accordion.Control>
            <Accordion.Panel>
              <VersionView version={version} />
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
    </Section>
  );
}

function VersionView({ version: { content } }: { version: ItemVersion }) {
  const preview = api.useQuery("post", "/api/v1/item-preview", { body: { content, answer: { skipped: true } } }).data;
  return preview && <Question prompt={preview.prompt} verdict={preview.verdict} />;
}
