import { IconChecklist, IconPlus } from "@tabler/icons-react";
import { useState } from "react";
import { api } from "@/api/queries";
import { date, t } from "@/i18n";
import { ArchivedSwitch, List } from "@/ui/List";
import { ButtonLink, TextLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { kindOf } from "./kinds";

export function TestsPage() {
  const listing = useListing();
  const [archived, setArchived] = useState(false);
  const tests = api.useQuery("get", "/api/v1/tests", { params: { query: { ...listing.query, archived } } }, steadyRows);
  return (
    <Page
      title={t("Tests")}
      actions={
        <ButtonLink to="/tests/new" leftSection={<IconPlus size={16} />}>
          {t("New test")}
        </ButtonLink>
      }
    >
      <List
        label={t("Tests")}
        listing={listing}
        result={tests}
        rowKey={(test) => test.id}
        filters={<ArchivedSwitch value={archived} onChange={setArchived} />}
        empty={
          <Empty icon={IconChecklist} title={archived ? t("Nothing is archived") : t("No tests yet")}>
            {!archived && <ButtonLink to="/tests/new">{t("Create your first test")}</ButtonLink>}
          </Empty>
        }
        columns={[
          {
            title: t("Name"),
            cell: (test) => (
              <TextLink to="/tests/$testId" params={{ testId: test.id }} fw={550}>
                {test.name}
              </TextLink>
            ),
          },
          { title: t("Kind"), cell: (test) => kindOf(test.kind).label },
          { title: t("Item bank"), cell: (test) => test.bank_name },
          { title: t("Created"), cell: (test) => date(test.created_at) },
        ]}
      />
    </Page>
  );
}
