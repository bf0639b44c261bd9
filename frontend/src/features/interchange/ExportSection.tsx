import { Button, Group, Select, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useState } from "react";
import { api } from "@/api/queries";
import { plural, say, t } from "@/i18n";
import { Section } from "@/ui/Page";
import { Failure, Waiting } from "@/ui/Status";
import { useNodes } from "../banks/useBank";
import { Findings } from "./Findings";
import { exportFormats, formatName } from "./formats";

export function ExportSection({ bankId }: { bankId: number }) {
  const nodes = useNodes(bankId);
  const [format, setFormat] = useState<(typeof exportFormats)[number]>();
  const [nodeId, setNodeId] = useState(0);
  const { data, error, isLoading } = api.useQuery(
    "get",
    "/api/v1/banks/{id}/export-report",
    { params: { path: { id: bankId }, query: { format, node_id: nodeId } } },
    { enabled: format !== undefined },
  );
  const names = new Map(nodes.map(({ id, name }) => [id, name]));
  const parts = nodes
    .filter(({ level }) => level !== "concept")
    .map(({ id, name, parent_id }) => ({
      value: String(id),
      label: [names.get(parent_id), name].filter(Boolean).join(" › "),
    }));
  return (
    <Section title={t("Export")} hint={t("Choose a format to see what it can hold. The Ogive archive holds it all.")}>
      <Group align="flex-end">
        <Select
          label={t("Format")}
          placeholder={t("Choose")}
          data={exportFormats.map((value) => ({ value, label: formatName(value) }))}
          value={format ?? null}
          onChange={(chosen) => setFormat(exportFormats.find((value) => value === chosen))}
        />
        <Select
          label={t("Part of the bank")}
          data={[{ value: "0", label: t("All of it") }, ...parts]}
          value={String(nodeId)}
          onChange={(chosen) => setNodeId(Number(chosen))}
          searchable
        />
        {data && (
          <Button
            component="a"
            href={`/api/v1/banks/${bankId}/export?format=${format}&node_id=${nodeId}`}
            leftSection={<IconDownload size={16} />}
          >
            {plural(data.items, "Download {{count}} item", "Download {{count}} items")}
          </Button>
        )}
      </Group>
      {isLoading && <Waiting />}
      {error && <Failure error={error} />}
      {data && <Text size="sm">{say(data.lacks)}</Text>}
      {data && <Findings report={data} />}
    </Section>
  );
}
