import { Anchor, Badge, Button, Group, Select } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconPlus, IconUsers } from "@tabler/icons-react";
import { useState } from "react";
import { api } from "@/api/queries";
import type { AccessUser } from "@/api/schema";
import { t } from "@/i18n";
import { List } from "@/ui/List";
import { ButtonLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { PersonMenu } from "./PersonMenu";
import { roleName } from "./roleName";
import { UserForm } from "./UserForm";

export function PeoplePage() {
  const { roles } = api.useSuspenseQuery("get", "/api/v1/roles").data;
  const listing = useListing();
  const [roleId, setRoleId] = useState(0);
  const query = { ...listing.query, role_id: roleId };
  const users = api.useQuery("get", "/api/v1/users", { params: { query } }, steadyRows);
  const studentRole = roles.find((role) => role.builtin === "student")?.id ?? 0;

  const edit = (user?: AccessUser) =>
    modals.open({ title: user?.name ?? t("Add a person"), children: <UserForm user={user} roles={roles} /> });
  return (
    <Page
      title={t("People")}
      subtitle={t("Teachers add their own students, from a class’s page.")}
      actions={
        <>
          <ButtonLink to="/people/import" variant="default">
            {t("Import")}
          </ButtonLink>
          <Button leftSection={<IconPlus size={16} />} onClick={() => edit()}>
            {t("Add a person")}
          </Button>
        </>
      }
    >
      <List
        label={t("People")}
        listing={listing}
        result={users}
        rowKey={(user) => user.id}
        empty={<Empty icon={IconUsers} title={t("No one has this role")} />}
        filters={
          <Select
            aria-label={t("Role")}
            value={String(roleId)}
            onChange={(id) => setRoleId(Number(id))}
            data={[
              { value: "0", label: t("All roles") },
              ...roles.map((role) => ({ value: String(role.id), label: roleName(role) })),
            ]}
          />
        }
        columns={[
          {
            title: t("Name"),
            cell: (user) => (
              <Group gap="xs">
                <Anchor component="button" fz="sm" fw={550} onClick={() => edit(user)}>
                  {user.name}
                </Anchor>
                {user.disabled && <Badge color="gray">{t("Disabled")}</Badge>}
              </Group>
            ),
          },
          {
            title: t("Roles"),
            cell: (user) =>
              roles
                .filter((role) => user.role_ids.includes(role.id))
                .map(roleName)
                .join(", "),
          },
          { title: t("Username"), cell: (user) => user.username },
          { title: t("School ID"), cell: (user) => user.external_id },
          { title: t("Department"), cell: (user) => user.department },
          {
            title: t("Actions"),
            header: "",
            width: 60,
            cell: (user) => <PersonMenu user={user} studentRole={studentRole} onEdit={() => edit(user)} />,
          },
        ]}
      />
    </Page>
  );
}
