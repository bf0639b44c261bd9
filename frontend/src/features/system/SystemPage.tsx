import { Table, Text } from "@mantine/core";
import { api } from "@/api/queries";
import type { DiskSpace, LogFailure, SystemStorage } from "@/api/schema";
import { bytes, dateTime, decimal, t } from "@/i18n";
import { Figures } from "@/ui/Figures";
import { Page, Section } from "@/ui/Page";
import { Backups } from "./Backups";
import { Jobs } from "./Jobs";
import { Warning } from "./Warning";

export function SystemPage() {
  const { data: status } = api.useSuspenseQuery("get", "/api/v1/system", undefined, {
    refetchInterval: ({ state }) => (state.data?.backups.running ? 1000 : 10_000),
  });
  return (
    <Page
      title={t("System")}
      subtitle={t("Ogive {{version}} on {{node}}, running since {{time}}", {
        version: status.version,
        node: status.node,
        time: dateTime(status.started_at),
      })}
    >
      <Backups backups={status.backups} />
      <Storage storage={status.storage} />
      <Failures failures={status.failures} />
      <Jobs counts={status.jobs} />
    </Page>
  );
}

function room(label: string, space?: DiskSpace) {
  return space && { label, value: bytes(space.free), note: t("of {{total}}", { total: bytes(space.total) }) };
}

function Storage({ storage }: { storage: SystemStorage }) {
  const needed = Math.max(1e9, storage.bytes);
  return (
    <Section title={t("Storage")}>
      {[storage.data_disk, storage.backup_disk].some((space) => space && space.free < needed) && (
        <Warning>{t("A disk is nearly full. Make room before it stops answers or backups from being saved.")}</Warning>
      )}
      <Figures
        figures={[
          {
            label: t("Database"),
            value: bytes(storage.bytes),
            note: storage.database === "sqlite" ? "SQLite" : "PostgreSQL",
          },
          { label: t("Pictures and recordings"), value: bytes(storage.media_bytes), note: t("in the database") },
          room(t("Free for data"), storage.data_disk),
          room(t("Free for backups"), storage.backup_disk),
        ]}
      />
    </Section>
  );
}

function Failures({ failures }: { failures: LogFailure[] }) {
  return (
    <Section
      title={t("Failures")}
      hint={failures.length ? t("The latest errors in this server’s log.") : t("None since this server started.")}
    >
      {failures.length > 0 && (
        <Table aria-label={t("Failures")}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th w={200}>{t("When")}</Table.Th>
              <Table.Th>{t("What")}</Table.Th>
              <Table.Th w={130}>{t("How often")}</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {failures.map(({ what, where, cause, times, last }) => (
              <Table.Tr key={what + where}>
                <Table.Td>{dateTime(last)}</Table.Td>
                <Table.Td lang="en" style={{ overflowWrap: "anywhere" }}>
                  {where ? `${what}: ${where}` : what}
                  <Text size="xs" c="dimmed" ff="monospace">
                    {cause}
                  </Text>
                </Table.Td>
                <Table.Td>{decimal(times)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Section>
  );
}
