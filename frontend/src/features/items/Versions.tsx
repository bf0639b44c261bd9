import { Accordion, Button, Stack, Text } from "@mantine/core";
import { diffWordsWithSpace } from "diff";
import { api } from "@/api/queries";
import type { ItemVersion } from "@/api/schema";
import { useNodes } from "@/features/banks/useBank";
import { dateTime, t } from "@/i18n";
import { Section } from "@/ui/Page";
import { readableTitle, typeNames } from "./words";

interface Props {
  bankId: number;
  itemId: number;
  /** Puts a version in the editor. Absent for those who may not edit. */
  restore?(version: ItemVersion): void;
}

export function Versions({ bankId, itemId, restore }: Props) {
  const params = { path: { id: bankId, item_id: itemId } };
  const versions = api.useQuery("get", "/api/v1/banks/{id}/items/{item_id}/versions", { params }).data ?? [];
  const nodes = useNodes(bankId);
  const inWords = ({ content, lines = [], links, parameters = {}, all_needed }: ItemVersion) =>
    [
      typeNames[content.type],
      ...lines.map(readableTitle),
      t("Concepts: {{names}}", {
        names: links.map((link) => nodes.find(({ id }) => id === link.concept_id)?.name ?? t("(archived)")).join(", "),
      }),
      all_needed && t("All are needed"),
      Object.entries(parameters)
        .map(([name, value]) => `${name} = ${value}`)
        .join(", "),
    ]
      .filter(Boolean)
      .join("\n");
  return (
    <Section title={t("History")}>
      <Accordion order={3} keepMounted={false}>
        {versions.map((version, place) => (
          <Accordion.Item key={version.version} value={String(version.version)}>
            <Accordion.Control fz="sm">
              {t("Version {{version}}, by {{name}}, {{time}}", {
                version: version.version,
                name: version.author_name,
                time: dateTime(version.created_at),
              })}
            </Accordion.Control>
            <Accordion.Panel>
              <Stack gap="xs" align="flex-start">
                <Comparison
                  before={inWords(versions[place + 1] ?? version)}
                  after={inWords(version)}
                  first={place === versions.length - 1}
                />
                {restore && place > 0 && (
                  <Button size="xs" variant="default" onClick={() => restore(version)}>
                    {t("Restore this version")}
                  </Button>
                )}
              </Stack>
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
    </Section>
  );
}

const added = { background: "var(--good-wash)", color: "var(--good-ink)" };
const removed = { background: "var(--bad-wash)", color: "var(--bad-ink)" };

function Comparison({ before, after, first }: { before: string; after: string; first: boolean }) {
  return (
    <>
      <Text size="sm" dir="auto" style={{ whiteSpace: "pre-wrap" }}>
        {diffWordsWithSpace(before, after).map((part, place) => {
          const Part = part.added ? "ins" : part.removed ? "del" : "span";
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: the parts never move.
            <Part key={place} style={part.added ? added : part.removed ? removed : undefined}>
              {part.value}
            </Part>
          );
        })}
      </Text>
      {before === after && !first && (
        <Text size="xs" c="dimmed">
          {t("The words are the same. Only formatting or a setting changed.")}
        </Text>
      )}
    </>
  );
}
