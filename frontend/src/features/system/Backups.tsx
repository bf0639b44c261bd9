import { Button, Table, Text } from "@mantine/core";
import { api } from "@/api/queries";
import type { BackupStatus } from "@/api/schema";
import { bytes, dateTime, plural, say, t } from "@/i18n";
import { Figures } from "@/ui/Figures";
import { Section } from "@/ui/Page";
import { Warning } from "./Warning";

const causes = { nightly: t("Nightly"), asked: t("On request"), upgrade: t("Before an upgrade") };

export function Backups({ backups }: { backups: BackupStatus }) {
  const start = api.useMutation("post", "/api/v1/system/backups");
  const { last, kept, days, folder } = backups;
  return (
    <Section
      title={t("Backups")}
      hint={t("They are kept in {{folder}}. Copy them to another computer, in case this one is lost.", { folder })}
      actions={
        <Button disabled={backups.running || start.isPending} onClick={() => start.mutate({})}>
          {backups.running ? t("Backing up") : t("Back up now")}
        </Button>
      }
    >
      {backups.failure && <Warning>{say(backups.failure)}</Warning>}
      {backups.overdue && <Warning>{t("The last backup is more than two days old.")}</Warning>}
      <Figures
        figures={[
          {
            label: t("Last backup"),
            value: last ? dateTime(last.taken_at) : t("None yet"),
            note: last && t("{{size}}, on {{node}}", { size: bytes(last.bytes), node: last.node }),
          },
          { label: t("Schedule"), value: backups.nightly ? t("Nightly") : t("On request") },
          { label: t("Kept for"), value: plural(days, "{{count}} day", "{{count}} days") },
        ]}
      />
      {kept.length > 0 && (
        <details>
          <Text component="summary" size="sm" c="var(--brand-ink)" w="fit-content" style={{ cursor: "pointer" }}>
            {plural(kept.length, "{{count}} file", "{{count}} files")}
          </Text>
          <Table
            aria-label={t("Backups")}
            style={{ overflowWrap: "anywhere" }}
            data={{
              head: [t("When"), t("Reason"), t("Size"), t("File")],
              body: kept.map((file) => [dateTime(file.taken_at), causes[file.cause], bytes(file.bytes), file.name]),
            }}
          />
        </details>
      )}
    </Section>
  );
}
