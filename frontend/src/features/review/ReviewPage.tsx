import { IconEyeCheck } from "@tabler/icons-react";
import { api } from "@/api/queries";
import { readableTitle } from "@/features/items/words";
import { date, t } from "@/i18n";
import { List } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";

export function ReviewPage() {
  return (
    <Page title={t("To review")} subtitle={t("Colleagues’ items that wait for approval, longest first.")}>
      <ReviewQueue />
    </Page>
  );
}

export function ReviewQueue() {
  const listing = useListing();
  const queue = api.useQuery("get", "/api/v1/review-queue", { params: { query: listing.query } }, steadyRows);
  return (
    <List
      label={t("To review")}
      listing={listing}
      result={queue}
      rowKey={({ id }) => id}
      empty={
        <Empty
          icon={IconEyeCheck}
          title={t("Nothing is waiting")}
          text={t("A bank’s owner turns review on under Sharing.")}
        />
      }
      columns={[
        {
          title: t("Question"),
          cell: ({ id, bank_id, title }) => (
            <TextLink to="/banks/$bankId/items/$itemId" params={{ bankId: bank_id, itemId: id }} lineClamp={2}>
              {readableTitle(title) || t("Untitled")}
            </TextLink>
          ),
        },
        {
          title: t("Item bank"),
          width: 200,
          cell: ({ bank_id, bank_name }) => (
            <TextLink to="/banks/$bankId/items" params={{ bankId: bank_id }}>
              {bank_name}
            </TextLink>
          ),
        },
        { title: t("Written by"), width: 180, cell: (item) => item.editor_name },
        { title: t("Since"), width: 140, cell: (item) => date(item.updated_at) },
      ]}
    />
  );
}
