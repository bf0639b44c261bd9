import { modals } from "@mantine/modals";
import type { ReactNode } from "react";
import { api, byId } from "@/api/queries";
import type { AccessUser } from "@/api/schema";
import { useCan } from "@/app/session";
import { t } from "@/i18n";
import { confirm } from "@/ui/dialogs";
import { MoreMenu } from "@/ui/MoreMenu";
import { EraseForm } from "./EraseForm";
import { HandOverForm } from "./HandOverForm";
import { MergeForm } from "./MergeForm";

const dialog = (label: string, children: ReactNode) => ({
  label,
  onClick: () => modals.open({ title: label, children }),
});

export function PersonMenu({ user, studentRole, onEdit }: { user: AccessUser; studentRole: number; onEdit(): void }) {
  const can = useCan();
  const unlink = api.useMutation("delete", "/api/v1/users/{id}/sign-on");
  const isStudent = user.role_ids.every((id) => id === studentRole);
  const keepsData = isStudent && can("students.data");
  const askToUnlink = () =>
    confirm({
      title: t("Unlink sign-on"),
      text: t("The next person who signs in as {{email}} gets this account.", { email: user.email ?? "" }),
      submit: t("Unlink sign-on"),
      onConfirm: () => unlink.mutate(byId(user.id)),
    });
  return (
    <MoreMenu
      inRow
      of={user.name}
      actions={[
        { label: t("Edit"), onClick: onEdit },
        isStudent && dialog(t("Merge a duplicate"), <MergeForm keep={user} studentRole={studentRole} />),
        !isStudent &&
          can("classes.all") &&
          can("banks.all") &&
          dialog(t("Hand over their work"), <HandOverForm leaver={user} />),
        user.linked === true && { label: t("Unlink sign-on"), onClick: askToUnlink },
        keepsData && {
          label: t("Export their data"),
          onClick: () => location.assign(`/api/v1/users/${user.id}/export`),
        },
        keepsData && dialog(t("Erase their data"), <EraseForm student={user} />),
      ]}
    />
  );
}
