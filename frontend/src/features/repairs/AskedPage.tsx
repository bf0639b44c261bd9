import { Group } from "@mantine/core";
import { IconHourglass } from "@tabler/icons-react";
import { useParams } from "@tanstack/react-router";
import { api, byId } from "@/api/queries";
import { readableTitle, typeNames } from "@/features/items/words";
import { Tag } from "@/features/results/standing";
import { percent, t } from "@/i18n";
import { List } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { remedyDone } from "./words";

/** The items that a class was asked, with the likeliest faults first. */
export function AskedPage() {
  const { assignmentId } = useParams({ from: "/app/assignments/$assignmentId/items" });
  const asked = api.useSuspenseQuery("get", "/api/v1/assignments/{id}/items", byId(assignmentId)).data;
  const listing = useListing();
  return (
    <Page
      title={t("Answers by item")}
      subtitle={t("The lowest scores come first, since a wrong key shows there. Open an item to repair it.")}
      back={{ label: t("Results"), link: { to: "/assignments/$assignmentId", params: { assignmentId } } }}
    >
      <List
        label={t("Items")}
        listing={listing}
        result={{ data: pageOf(asked, listing, ({ title }) => title) }}
        rowKey={({ item_id }) => item_id}
        empty={
          <Empty icon={IconHourglass} title={t("No answers yet")} text={t("Items appear here once an answer is in.")} />
        }
        columns={[
          {
            title: t("Item"),
            cell: ({ item_id, title }) => (
              <TextLink to="/assignments/$assignmentId/items/$itemId" params={{ assignmentId, itemId: item_id }}>
                {readableTitle(title) || t("Untitled")}
              </TextLink>
            ),
          },
          { title: t("Type"), width: 150, cell: ({ type }) => typeNames[type] },
          { title: t("Answers"), width: 90, cell: ({ answers }) => answers },
          { title: t("Mean score"), width: 130, cell: ({ mean }) => (mean === undefined ? "–" : percent(mean)) },
          {
            title: t("State"),
            width: 140,
            cell: ({ item_id, waiting, remedy }) => (
              <Group gap="xs">
                {waiting > 0 && (
                  <TextLink
                    to="/assignments/$assignmentId/marking"
                    params={{ assignmentId }}
                    search={{ item: item_id }}
                  >
                    {t("{{count}} to mark", { count: waiting })}
                  </TextLink>
                )}
                {remedy && <Tag tone="unsure">{remedyDone[remedy]}</Tag>}
              </Group>
            ),
          },
        ]}
      />
    </Page>
  );
}
