import { Checkbox, Group, PasswordInput, SimpleGrid, Stack, Switch, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { modals } from "@mantine/modals";
import { useMutation } from "@tanstack/react-query";
import { client } from "@/api/client";
import { byId } from "@/api/queries";
import type { AccessRole, AccessUser } from "@/api/schema";
import { t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { showIn } from "@/ui/notify";
import { roleName } from "./roleName";

export function UserForm({ user, roles }: { user?: AccessUser; roles: AccessRole[] }) {
  const held = user?.role_ids ?? roles.filter((role) => role.builtin === "teacher").map((role) => role.id);
  const form = useForm({
    initialValues: {
      name: user?.name ?? "",
      username: user?.username ?? "",
      email: user?.email ?? "",
      external_id: user?.external_id ?? "",
      department: user?.department ?? "",
      disabled: user?.disabled ?? false,
      password: "",
      role_ids: held.map(String),
    },
  });
  const save = useMutation({
    mutationFn: (values: typeof form.values) => {
      const body = { ...values, role_ids: values.role_ids.map(Number) };
      return user
        ? client.PUT("/api/v1/users/{id}", { ...byId(user.id), body })
        : client.POST("/api/v1/users", { body });
    },
    onSuccess: modals.closeAll,
    onError: showIn(form),
  });
  return (
    <form onSubmit={form.onSubmit((values) => save.mutate(values))}>
      <Stack gap="sm">
        <TextInput label={t("Name")} data-autofocus dir="auto" {...form.getInputProps("name")} />
        <SimpleGrid cols={2} spacing="sm">
          <TextInput label={t("Username")} autoComplete="off" {...form.getInputProps("username")} />
          <PasswordInput
            label={user ? t("New password") : t("Password")}
            placeholder={user ? t("Unchanged") : t("10 or more characters")}
            autoComplete="new-password"
            {...form.getInputProps("password")}
          />
          <TextInput label={t("E-mail")} placeholder={t("Optional")} {...form.getInputProps("email")} />
          <TextInput label={t("School ID")} placeholder={t("Optional")} {...form.getInputProps("external_id")} />
        </SimpleGrid>
        <TextInput
          label={t("Department")}
          description={t("A head of department sees the classes of teachers with the same department.")}
          {...form.getInputProps("department")}
        />
        <Checkbox.Group label={t("Roles")} {...form.getInputProps("role_ids")}>
          <Group mt={4} gap="sm">
            {roles.map((role) => (
              <Checkbox key={role.id} value={String(role.id)} label={roleName(role)} />
            ))}
          </Group>
        </Checkbox.Group>
        {user && (
          <Switch
            label={t("Disabled: cannot sign in, but all work is kept")}
            {...form.getInputProps("disabled", { type: "checkbox" })}
          />
        )}
        <DialogButtons submit={t("Save")} busy={save.isPending} />
      </Stack>
    </form>
  );
}
