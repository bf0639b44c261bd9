import {
  Button,
  CloseButton,
  Group,
  Input,
  NativeSelect,
  PasswordInput,
  SegmentedControl,
  SimpleGrid,
  Stack,
  TextInput,
} from "@mantine/core";
import { useForm } from "@mantine/form";
import { modals } from "@mantine/modals";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { client } from "@/api/client";
import { byId } from "@/api/queries";
import type { AccessRole, SignonProvider } from "@/api/schema";
import { roleName } from "@/features/people/roleName";
import { redirectUri } from "@/features/signin/redirectUri";
import { t } from "@/i18n";
import { CopyField } from "@/ui/CopyField";
import { DialogButtons } from "@/ui/dialogs";
import { showIn } from "@/ui/notify";

const presets: Record<string, { issuer: string; advice: string }> = {
  Google: { issuer: "https://accounts.google.com", advice: t("Google sends no groups, so import your staff first.") },
  Microsoft: {
    issuer: "https://login.microsoftonline.com/TENANT-ID/v2.0",
    advice: t("Put in your tenant’s ID, and add the optional claims email and xms_edov to the ID token."),
  },
  Keycloak: {
    issuer: "https://HOST/realms/REALM",
    advice: t("Put in your host and realm. Any other OpenID Connect provider works too."),
  },
};

const defaultClaim = "groups";

export function ProviderForm({ provider, roles }: { provider?: SignonProvider; roles: AccessRole[] }) {
  const [preset, setPreset] = useState("Google");
  const form = useForm({
    initialValues: {
      name: provider?.name ?? preset,
      issuer: provider?.issuer ?? presets[preset]?.issuer ?? "",
      client_id: provider?.client_id ?? "",
      client_secret: "",
      domains: provider?.rules.domains.join(", ") ?? "",
      groups_claim: provider?.rules.groups_claim ?? "",
      groups: (provider?.rules.groups ?? []).map(({ group, role_id }) => ({ group, role: String(role_id) })),
      default_role_id: String(provider?.rules.default_role_id ?? 0),
    },
  });
  const save = useMutation({
    mutationFn: ({ domains, groups_claim, groups, default_role_id, ...rest }: typeof form.values) => {
      const rules = {
        domains: domains.split(/[\s,;]+/).filter(Boolean),
        groups_claim,
        groups: groups.map(({ group, role }) => ({ group, role_id: Number(role) })),
        default_role_id: Number(default_role_id),
      };
      const body = { ...rest, rules };
      return provider
        ? client.PUT("/api/v1/providers/{id}", { ...byId(provider.id), body })
        : client.POST("/api/v1/providers", { body });
    },
    onSuccess: modals.closeAll,
    onError: showIn(form),
  });
  const options = (among: AccessRole[]) => among.map((role) => ({ value: String(role.id), label: roleName(role) }));
  const teacher = String(roles.find((role) => role.builtin === "teacher")?.id);
  return (
    <form onSubmit={form.onSubmit((values) => save.mutate(values))}>
      <Stack gap="sm">
        {!provider && (
          <SegmentedControl
            aria-label={t("Provider")}
            data={Object.keys(presets)}
            value={preset}
            onChange={(name) => {
              setPreset(name);
              form.setValues({ name, issuer: presets[name]?.issuer });
            }}
          />
        )}
        <CopyField label={t("Register this redirect address with the provider")} value={redirectUri} />
        <TextInput label={t("Name on the sign-in page")} {...form.getInputProps("name")} />
        <TextInput
          label={t("Issuer")}
          description={!provider && presets[preset]?.advice}
          {...form.getInputProps("issuer")}
        />
        <SimpleGrid cols={2} spacing="sm">
          <TextInput label={t("Client ID")} autoComplete="off" {...form.getInputProps("client_id")} />
          <PasswordInput
            label={t("Client secret")}
            placeholder={provider && t("Unchanged")}
            autoComplete="new-password"
            {...form.getInputProps("client_secret")}
          />
        </SimpleGrid>
        <TextInput
          label={t("Allowed domains")}
          description={t("A verified address at one of these opens the account that has the same address.")}
          placeholder={t("school.example, students.school.example")}
          {...form.getInputProps("domains")}
        />
        <Input.Wrapper
          label={t("Roles from groups")}
          description={t("A role listed here is given and taken away at each sign-in.")}
          error={form.errors.groups}
        >
          <Stack gap="xs" mt={6}>
            {form.values.groups.map((_, place) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place.
              <Group key={place} gap="xs" wrap="nowrap">
                <TextInput
                  flex={1}
                  aria-label={t("Group")}
                  placeholder={t("Group")}
                  {...form.getInputProps(`groups.${place}.group`)}
                />
                <NativeSelect
                  aria-label={t("Role")}
                  data={options(roles)}
                  {...form.getInputProps(`groups.${place}.role`)}
                />
                <CloseButton aria-label={t("Remove")} onClick={() => form.removeListItem("groups", place)} />
              </Group>
            ))}
            <Button
              variant="default"
              size="xs"
              w="fit-content"
              onClick={() => form.insertListItem("groups", { group: "", role: teacher })}
            >
              {t("Add a group")}
            </Button>
          </Stack>
        </Input.Wrapper>
        <SimpleGrid cols={2} spacing="sm">
          <NativeSelect
            label={t("Role for anyone else at these domains")}
            data={[
              { value: "0", label: t("None: turn them away") },
              ...options(roles.filter((role) => role.builtin !== "administrator")),
            ]}
            {...form.getInputProps("default_role_id")}
          />
          {form.values.groups.length > 0 && (
            <TextInput
              label={t("Claim that lists groups")}
              placeholder={defaultClaim}
              {...form.getInputProps("groups_claim")}
            />
          )}
        </SimpleGrid>
        <DialogButtons submit={t("Check and save")} busy={save.isPending} />
      </Stack>
    </form>
  );
}
