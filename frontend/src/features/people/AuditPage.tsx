import { IconHistory } from "@tabler/icons-react";
import { api } from "@/api/queries";
import { dateTime, say, t } from "@/i18n";
import { List } from "@/ui/List";
import { steadyRows, useListing } from "@/ui/listing";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";

export function AuditPage() {
  const listing = useListing();
  const entries = api.useQuery("get", "/api/v1/audit", { params: { query: listing.query } }, steadyRows);
  return (
    <Page title={t("Audit log")} subtitle={t("Who changed what, newest first.")}>
      <List
        label={t("Audit log")}
        listing={listing}
        result={entries}
        rowKey={(entry) => entry.id}
        empty={<Empty icon={IconHistory} title={t("Nothing has been changed yet")} />}
        columns={[
          { title: t("When"), width: 200, cell: (entry) => dateTime(entry.created_at) },
          { title: t("Who"), width: 200, cell: (entry) => entry.actor_name || t("The command line") },
          { title: t("What"), cell: (entry) => say(entry.message) },
        ]}
      />
    </Page>
  );
}
