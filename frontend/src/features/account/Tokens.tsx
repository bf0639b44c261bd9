import { Badge, Button, Checkbox, Group, NativeSelect, Stack, Switch, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { modals } from "@mantine/modals";
import { api, byId } from "@/api/queries";
import type { AccessPermissionInfo, AccessToken } from "@/api/schema";
import { date, plural, say, t } from "@/i18n";
import { CopyField } from "@/ui/CopyField";
import { confirm, DialogButtons } from "@/ui/dialogs";
import { ButtonLink } from "@/ui/links";
import { showIn } from "@/ui/notify";
import { Section } from "@/ui/Page";

export function Tokens() {
  const { tokens, permissions } = api.useSuspenseQuery("get", "/api/v1/account/tokens").data;
  const revoke = api.useMutation("delete", "/api/v1/account/tokens/{id}");
  const create = () => modals.open({ title: t("New token"), children: <TokenForm permissions={permissions} /> });
  const askToRevoke = ({ id, name }: AccessToken) =>
    confirm({
      title: t("Revoke {{name}}?", { name }),
      text: t("Any program that uses it stops working at once."),
      submit: t("Revoke"),
      onConfirm: () => revoke.mutate(byId(id)),
    });
  return (
    <Section
      title={t("API tokens")}
      hint={t("A token lets a program act as you, with only the permissions that you give it.")}
      actions={
        <>
          <ButtonLink to="/reference" variant="subtle">
            {t("API reference")}
          </ButtonLink>
          <Button variant="default" onClick={create}>
            {t("New token")}
          </Button>
        </>
      }
    >
      {tokens.map((token) => (
        <Group key={token.id} justify="space-between" wrap="nowrap" role="group" aria-label={token.name}>
          <div>
            <Group gap="xs">
              <Text fw={550}>{token.name}</Text>
              {token.read_only && <Badge color="gray">{t("Read only")}</Badge>}
            </Group>
            <Text size="xs" c="dimmed">
              {[
                token.permissions.join(", "),
                t("Valid until {{date}}", { date: date(token.expires_at) }),
                token.used_at ? t("Last used {{date}}", { date: date(token.used_at) }) : t("Never used"),
              ].join(" · ")}
            </Text>
          </div>
          <Button variant="default" size="xs" flex="none" onClick={() => askToRevoke(token)}>
            {t("Revoke")}
          </Button>
        </Group>
      ))}
    </Section>
  );
}

function TokenForm({ permissions }: { permissions: AccessPermissionInfo[] }) {
  const form = useForm({ initialValues: { name: "", permissions: [] as string[], read_only: true, days: "90" } });
  const create = api.useMutation("post", "/api/v1/account/tokens", { onError: showIn(form) });
  if (create.data?.secret) {
    return (
      <Stack>
        <CopyField label={t("Copy it now. It is not shown again.")} value={create.data.secret} />
        <Button ms="auto" onClick={modals.closeAll}>
          {t("Done")}
        </Button>
      </Stack>
    );
  }
  return (
    <form onSubmit={form.onSubmit((values) => create.mutate({ body: { ...values, days: Number(values.days) } }))}>
      <Stack>
        <TextInput label={t("Name")} data-autofocus {...form.getInputProps("name")} />
        <Checkbox.Group label={t("Permissions")} {...form.getInputProps("permissions")}>
          <Stack gap={6} my={4}>
            {permissions.map(({ permission, label }) => (
              <Checkbox key={permission} value={permission} label={say({ template: label })} />
            ))}
          </Stack>
        </Checkbox.Group>
        <Switch label={t("Read only")} {...form.getInputProps("read_only", { type: "checkbox" })} />
        <NativeSelect
          label={t("Lasts")}
          data={[7, 30, 90, 365, 730].map((days) => ({
            value: String(days),
            label: plural(days, "{{count}} day", "{{count}} days"),
          }))}
          {...form.getInputProps("days")}
        />
        <DialogButtons submit={t("Create")} busy={create.isPending} />
      </Stack>
    </form>
  );
}
