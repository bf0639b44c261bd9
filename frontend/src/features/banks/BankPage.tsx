import { Alert } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { client } from "@/api/client";
import { api, byId } from "@/api/queries";
import { useCan } from "@/app/session";
import { plural, t } from "@/i18n";
import { askName } from "@/ui/dialogs";
import { ButtonLink } from "@/ui/links";
import { MoreMenu } from "@/ui/MoreMenu";
import { Page } from "@/ui/Page";
import { RouteTabs } from "@/ui/RouteTabs";
import { useBank } from "./useBank";

export function BankPage() {
  const bank = useBank();
  const can = useCan();
  const params = { bankId: bank.id };
  const update = api.useMutation("put", "/api/v1/banks/{id}");
  const rename = () =>
    askName({
      title: t("Rename"),
      submit: t("Save"),
      initial: bank.name,
      save: (name) => client.PUT("/api/v1/banks/{id}", { ...byId(bank.id), body: { name, archived: bank.archived } }),
    });
  const toggleArchived = () => update.mutate({ ...byId(bank.id), body: { name: bank.name, archived: !bank.archived } });
  return (
    <Page
      title={bank.name}
      back={{ label: t("Item banks"), link: { to: "/banks" } }}
      subtitle={[
        plural(bank.concepts, "{{count}} concept", "{{count}} concepts"),
        plural(bank.items, "{{count}} item", "{{count}} items"),
        bank.owner_name,
      ].join(" · ")}
      actions={
        <>
          {bank.items > 0 && !bank.archived && can("tests.assign") && (
            <ButtonLink to="/tests/new" search={{ bank: bank.id }} variant="default">
              {t("New test")}
            </ButtonLink>
          )}
          {bank.editable && bank.concepts > 0 && (
            <ButtonLink to="/banks/$bankId/items/new" params={params} leftSection={<IconPlus size={16} />}>
              {t("New item")}
            </ButtonLink>
          )}
          {bank.access === "own" && (
            <MoreMenu
              of={bank.name}
              actions={[
                { label: t("Rename"), onClick: rename },
                { label: bank.archived ? t("Restore") : t("Archive"), onClick: toggleArchived },
              ]}
            />
          )}
        </>
      }
    >
      {bank.archived && <Alert color="yellow">{t("This bank is archived. Tests that use it still run.")}</Alert>}
      <RouteTabs
        tabs={[
          { label: t("Curriculum"), link: { to: "/banks/$bankId", params } },
          { label: t("Items"), link: { to: "/banks/$bankId/items", params } },
          { label: t("Coverage"), link: { to: "/banks/$bankId/coverage", params } },
          { label: t("Calibration"), link: { to: "/banks/$bankId/calibration", params } },
          { label: t("Knowledge"), link: { to: "/banks/$bankId/knowledge", params } },
          { label: t("Import and export"), link: { to: "/banks/$bankId/files", params } },
          { label: t("Sharing"), link: { to: "/banks/$bankId/sharing", params } },
        ]}
      />
    </Page>
  );
}
