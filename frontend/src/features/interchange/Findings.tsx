import { Button, Group, Stack, Title } from "@mantine/core";
import type { InterchangeFinding, InterchangeReport } from "@/api/schema";
import { say, t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { PagedTable } from "../sheets/PagedTable";

const cells = ({ where, question = "", reason }: InterchangeFinding) => [say(where), question, say(reason)];

function FindingTable({ title, findings }: { title: string; findings: InterchangeFinding[] }) {
  const head = [t("Where"), t("Question"), t("Why")];
  if (findings.length === 0) return null;
  return (
    <Stack gap={4} component="section" aria-label={title} style={{ overflowWrap: "break-word" }}>
      <Group justify="space-between">
        <Title order={3}>{t("{{title}} ({{count}})", { title, count: findings.length })}</Title>
        <Button variant="subtle" size="compact-sm" onClick={() => downloadCsv(title, [head, ...findings.map(cells)])}>
          {t("Save this list")}
        </Button>
      </Group>
      <PagedTable head={head} rows={findings} cells={cells} />
    </Stack>
  );
}

/** All that an import or an export leaves out or changes. */
export function Findings({ report }: { report: InterchangeReport }) {
  return (
    <>
      <FindingTable title={t("Left out")} findings={report.skipped} />
      <FindingTable title={t("Simplified")} findings={report.simplified} />
    </>
  );
}
