import { Button, Group, Text } from "@mantine/core";
import { api, byId } from "@/api/queries";
import { t } from "@/i18n";
import { Section } from "@/ui/Page";
import { levelNames } from "./tree";

export function ArchivedNodes({ bankId }: { bankId: number }) {
  const archived = api.useQuery("get", "/api/v1/banks/{id}/archived-nodes", byId(bankId)).data;
  const restore = api.useMutation("patch", "/api/v1/banks/{id}/nodes/{node_id}");
  if (!archived?.length) return null;
  return (
    <Section title={t("Archived")} hint={t("New attempts leave these out. Their items and past results are kept.")}>
      {archived.map(({ id, name, level }) => (
        <Group key={id} maw={520} justify="space-between">
          <Text size="sm">{`${levelNames[level]}: ${name}`}</Text>
          <Button
            size="xs"
            variant="default"
            aria-label={t("Restore {{name}}", { name })}
            onClick={() => restore.mutate({ params: { path: { id: bankId, node_id: id } }, body: { archived: false } })}
          >
            {t("Restore")}
          </Button>
        </Group>
      ))}
    </Section>
  );
}
