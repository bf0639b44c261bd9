import { Badge, Button } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { api, byId } from "@/api/queries";
import type { Item, ItemBulk } from "@/api/schema";
import { useCan, useSession } from "@/app/session";
import { useBank } from "@/features/banks/useBank";
import { statusNames } from "@/features/items/words";
import { t } from "@/i18n";
import { MoreMenu } from "@/ui/MoreMenu";
import { notify } from "@/ui/notify";

/** An item's status, and what can be done about it. `seen` is the version on screen. */
export function StatusActions({ item, seen }: { item: Item; seen: number }) {
  const bank = useBank();
  const navigate = useNavigate();
  const me = useSession().user?.id;
  const judges = useCan()("items.review") && item.status === "in_review" && item.editor_id !== me && !bank.archived;
  const change = api.useMutation("post", "/api/v1/banks/{id}/item-changes");
  const apply = (action: ItemBulk["action"], onSuccess?: () => void) =>
    change.mutate(
      { ...byId(bank.id), body: { action, items: [{ item_id: item.id, version: seen }], bank_id: bank.id } },
      { onSuccess },
    );
  const toQueue = () => navigate({ to: "/review" });
  return (
    <>
      <Badge size="lg" color={{ approved: "brand", in_review: "yellow", draft: "gray", retired: "gray" }[item.status]}>
        {statusNames[item.status]}
      </Badge>
      {judges && (
        <>
          <Button variant="default" onClick={() => apply("send_back", toQueue)}>
            {t("Send back")}
          </Button>
          <Button onClick={() => apply("approve", toQueue)}>{t("Approve")}</Button>
        </>
      )}
      {bank.editable && (
        <MoreMenu
          of={t("this item")}
          actions={[
            {
              label: t("Make a copy"),
              onClick: () => apply("copy", () => notify(t("The copy is in this bank, as a draft."))),
            },
            item.status === "retired"
              ? { label: t("Restore"), onClick: () => apply("submit") }
              : { label: t("Retire"), onClick: () => apply("retire") },
          ]}
        />
      )}
    </>
  );
}
