import { NativeSelect, TextInput } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { useState } from "react";
import { api } from "@/api/queries";
import { dateTime, say, t } from "@/i18n";
import { List } from "@/ui/List";
import { steadyRows, useListing } from "@/ui/listing";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";

const kinds = {
  roles: t("Roles and access"),
  marks: t("Marks"),
  regrades: t("Regrades"),
  imports: t("Imports"),
  exports: t("Exports"),
  privacy: t("Erasing and archiving"),
};
type Kind = keyof typeof kinds;

const moment = (day: string, time: string) =>
  /^\d{4}-/.test(day) ? new Date(`${day}T${time}`).toISOString() : undefined;

export function AuditPage() {
  const listing = useListing();
  const [kind, setKind] = useState<Kind | "">("");
  const [first, setFirst] = useState("");
  const [last, setLast] = useState("");
  const query = {
    ...listing.query,
    kind: kind || undefined,
    since: moment(first, "00:00"),
    before: moment(last, "23:59:59.999"),
  };
  const entries = api.useQuery("get", "/api/v1/audit", { params: { query } }, steadyRows);
  return (
    <Page title={t("Audit log")} subtitle={t("Who changed what, newest first.")}>
      <List
        label={t("Audit log")}
        listing={listing}
        result={entries}
        rowKey={(entry) => entry.id}
        empty={<Empty icon={IconHistory} title={t("Nothing matches")} />}
        filters={
          <>
            <NativeSelect
              aria-label={t("Kind")}
              value={kind}
              onChange={(event) => setKind(event.currentTarget.value as Kind)}
              data={[
                { value: "", label: t("Everything") },
                ...Object.entries(kinds).map(([value, label]) => ({ value, label })),
              ]}
            />
            <TextInput
              type="date"
              aria-label={t("First day")}
              value={first}
              onChange={(event) => setFirst(event.currentTarget.value)}
            />
            <span aria-hidden>{t("–")}</span>
            <TextInput
              type="date"
              aria-label={t("Last day")}
              value={last}
              onChange={(event) => setLast(event.currentTarget.value)}
            />
          </>
        }
        columns={[
          { title: t("When"), width: 200, cell: (entry) => dateTime(entry.created_at) },
          { title: t("Who"), width: 200, cell: (entry) => entry.actor_name || t("The command line") },
          { title: t("What"), cell: (entry) => say(entry.message) },
        ]}
      />
    </Page>
  );
}
