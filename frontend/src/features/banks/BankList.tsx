import { Button } from "@mantine/core";
import { IconBooks, IconPlus } from "@tabler/icons-react";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { body, client } from "@/api/client";
import { api } from "@/api/queries";
import { useCan } from "@/app/session";
import { t } from "@/i18n";
import { askName } from "@/ui/dialogs";
import { ArchivedSwitch, List } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";

export const accessNames = { own: t("Owner"), edit: t("Can edit"), view: t("Can view") };

export function BanksPage() {
  return (
    <Page title={t("Item banks")} actions={<NewBank />}>
      <BankList />
    </Page>
  );
}

function NewBank({ label = t("New bank") }: { label?: string }) {
  const navigate = useNavigate();
  if (!useCan()("banks.write")) return null;
  const create = () =>
    askName({
      title: t("New bank"),
      submit: t("Create"),
      placeholder: t("Year 6 mathematics"),
      save: async (name) => {
        const { id } = await body(client.POST("/api/v1/banks", { body: { name } }));
        await navigate({ to: "/banks/$bankId", params: { bankId: id } });
      },
    });
  return (
    <Button leftSection={<IconPlus size={16} />} onClick={create}>
      {label}
    </Button>
  );
}

export function BankList() {
  const listing = useListing();
  const [archived, setArchived] = useState(false);
  const banks = api.useQuery("get", "/api/v1/banks", { params: { query: { ...listing.query, archived } } }, steadyRows);
  return (
    <List
      label={t("Item banks")}
      listing={listing}
      result={banks}
      rowKey={(bank) => bank.id}
      filters={<ArchivedSwitch value={archived} onChange={setArchived} />}
      empty={
        archived ? (
          <Empty icon={IconBooks} title={t("Nothing is archived")} />
        ) : (
          <Empty
            icon={IconBooks}
            title={t("No banks yet")}
            text={t("A bank holds a subject’s topics and questions. Those that colleagues share appear here too.")}
          >
            <NewBank label={t("Create your first bank")} />
          </Empty>
        )
      }
      columns={[
        {
          title: t("Name"),
          cell: (bank) => (
            <TextLink to="/banks/$bankId" params={{ bankId: bank.id }} fw={550}>
              {bank.name}
            </TextLink>
          ),
        },
        { title: t("Concepts"), cell: (bank) => bank.concepts },
        { title: t("Items"), cell: (bank) => bank.items },
        { title: t("Owner"), cell: (bank) => bank.owner_name },
        { title: t("My access"), cell: (bank) => accessNames[bank.access] },
      ]}
    />
  );
}
