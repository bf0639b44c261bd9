import { Button, Group, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { api, byId } from "@/api/queries";
import type { SignonProvider } from "@/api/schema";
import { t } from "@/i18n";
import { confirm } from "@/ui/dialogs";
import { MoreMenu } from "@/ui/MoreMenu";
import { Section } from "@/ui/Page";
import { ProviderForm } from "./ProviderForm";

/** Shown only to those whom the server lets read the providers. */
export function Providers() {
  const providers = api.useQuery("get", "/api/v1/providers").data;
  const roles = api.useQuery("get", "/api/v1/roles").data?.roles;
  const remove = api.useMutation("delete", "/api/v1/providers/{id}");
  if (!providers || !roles) return null;
  const edit = (provider?: SignonProvider) =>
    modals.open({
      title: provider?.name ?? t("Add a provider"),
      size: "lg",
      children: <ProviderForm provider={provider} roles={roles} />,
    });
  const askToRemove = ({ id, name }: SignonProvider) =>
    confirm({
      title: t("Remove {{name}}?", { name }),
      text: t("Accounts stay, but people will need a password or a card to sign in."),
      submit: t("Remove"),
      onConfirm: () => remove.mutate(byId(id)),
    });
  return (
    <Section
      title={t("Sign-on")}
      hint={t("Let people sign in with the school’s Google, Microsoft or Keycloak accounts.")}
      actions={
        <Button variant="default" onClick={() => edit()}>
          {t("Add a provider")}
        </Button>
      }
    >
      {providers.map((provider) => (
        <Group key={provider.id} justify="space-between" wrap="nowrap">
          <div>
            <Text fw={550}>{provider.name}</Text>
            <Text size="sm" c="dimmed">
              {provider.rules.domains.join(", ")}
            </Text>
          </div>
          <MoreMenu
            inRow
            of={provider.name}
            actions={[
              { label: t("Edit"), onClick: () => edit(provider) },
              { label: t("Remove"), onClick: () => askToRemove(provider) },
            ]}
          />
        </Group>
      ))}
    </Section>
  );
}
