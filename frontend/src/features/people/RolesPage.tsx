import { Button, Center, Checkbox, Group, Paper, Table } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { AccessRole } from "@/api/schema";
import { say, t } from "@/i18n";
import { askName, confirm } from "@/ui/dialogs";
import { MoreMenu } from "@/ui/MoreMenu";
import { Page } from "@/ui/Page";
import { roleName } from "./roleName";

export function RolesPage() {
  const { roles, permissions } = api.useSuspenseQuery("get", "/api/v1/roles").data;
  const update = api.useMutation("put", "/api/v1/roles/{id}");
  const saving = update.isPending ? update.variables : undefined;
  const heldBy = (role: AccessRole) =>
    saving?.params.path.id === role.id ? saving.body.permissions : role.permissions;
  const set = (role: AccessRole, permission: string, granted: boolean) => {
    const others = heldBy(role).filter((held) => held !== permission);
    update.mutate({
      ...byId(role.id),
      body: { name: role.name, permissions: granted ? [...others, permission] : others },
    });
  };
  const create = () =>
    askName({
      title: t("New role"),
      submit: t("Create"),
      placeholder: t("Teaching assistant"),
      save: (name) => client.POST("/api/v1/roles", { body: { name, permissions: [] } }),
    });
  return (
    <Page
      title={t("Roles")}
      subtitle={t("A change applies at once, and goes into the audit log.")}
      actions={
        <Button leftSection={<IconPlus size={16} />} onClick={create}>
          {t("New role")}
        </Button>
      }
    >
      <Paper>
        <Table.ScrollContainer minWidth={760} type="native">
          <Table highlightOnHover aria-label={t("Permissions of each role")}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>{t("Permission")}</Table.Th>
                {roles.map((role) => (
                  <Table.Th key={role.id} ta="center" px="xs">
                    <RoleHeading role={role} />
                  </Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            {[...new Set(permissions.map(({ group }) => group))].map((group) => (
              <Table.Tbody key={group}>
                <Table.Tr bg="var(--page)">
                  <Table.Th colSpan={roles.length + 1} scope="rowgroup" py={4}>
                    {say({ template: group })}
                  </Table.Th>
                </Table.Tr>
                {permissions
                  .filter((info) => info.group === group)
                  .map(({ permission, label }) => (
                    <Table.Tr key={permission}>
                      <Table.Th scope="row" fw={400} c="var(--ink)">
                        {say({ template: label })}
                      </Table.Th>
                      {roles.map((role) => (
                        <Table.Td key={role.id}>
                          <Center>
                            <Checkbox
                              aria-label={`${roleName(role)}: ${say({ template: label })}`}
                              disabled={role.builtin === "administrator"}
                              checked={heldBy(role).includes(permission)}
                              onChange={(event) => set(role, permission, event.currentTarget.checked)}
                            />
                          </Center>
                        </Table.Td>
                      ))}
                    </Table.Tr>
                  ))}
              </Table.Tbody>
            ))}
          </Table>
        </Table.ScrollContainer>
      </Paper>
    </Page>
  );
}

function RoleHeading({ role }: { role: AccessRole }) {
  const remove = api.useMutation("delete", "/api/v1/roles/{id}");
  if (role.builtin) return roleName(role);
  const rename = () =>
    askName({
      title: t("Rename"),
      submit: t("Save"),
      initial: role.name,
      save: (name) =>
        client.PUT("/api/v1/roles/{id}", { ...byId(role.id), body: { name, permissions: role.permissions } }),
    });
  const askToDelete = () =>
    confirm({
      title: t("Delete {{name}}?", { name: role.name }),
      text: t("A role can be deleted only when no one has it."),
      submit: t("Delete"),
      onConfirm: () => remove.mutate(byId(role.id)),
    });
  return (
    <Group gap={2} justify="center" wrap="nowrap">
      {role.name}
      <MoreMenu
        inRow
        of={role.name}
        actions={[
          { label: t("Rename"), onClick: rename },
          { label: t("Delete"), onClick: askToDelete },
        ]}
      />
    </Group>
  );
}
