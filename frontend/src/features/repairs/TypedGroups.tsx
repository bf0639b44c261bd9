import { Button, Table } from "@mantine/core";
import { api } from "@/api/queries";
import type { RegradeAnswers } from "@/api/schema";
import { Tag } from "@/features/results/standing";
import { percent, plural, t } from "@/i18n";
import { Pager } from "@/ui/List";
import { pageOf, useListing } from "@/ui/listing";
import { notify } from "@/ui/notify";
import { Section } from "@/ui/Page";
import type { ItemPath } from "./words";

/** What students typed, each spelling once. */
export function TypedGroups({ item, path }: { item: RegradeAnswers; path: ItemPath }) {
  const listing = useListing(25);
  const accept = api.useMutation("post", "/api/v1/assignments/{id}/items/{item_id}/repairs", {
    onSuccess: ({ moves }) =>
      notify(plural(moves.length, "Accepted. {{count}} score changed.", "Accepted. {{count}} scores changed.")),
  });
  const severalGaps = (item.prompt.gaps?.length ?? 0) > 1;
  return (
    <Section
      title={t("What students typed")}
      hint={
        item.can_repair
          ? t("Accepting adds an answer to the key, for everyone in your classes who has this test.")
          : undefined
      }
    >
      <Table>
        <Table.Thead>
          <Table.Tr>
            {severalGaps && <Table.Th>{t("Gap")}</Table.Th>}
            <Table.Th>{t("Answer")}</Table.Th>
            <Table.Th>{t("Students")}</Table.Th>
            <Table.Th colSpan={2}>{t("By the key")}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {pageOf(item.groups, listing, () => "").rows.map(({ gap = 0, text, count, credit = 0 }) => (
            <Table.Tr key={`${gap}:${text}`}>
              {severalGaps && <Table.Td>{gap + 1}</Table.Td>}
              <Table.Td dir="auto" style={{ overflowWrap: "anywhere" }}>
                {text}
              </Table.Td>
              <Table.Td>{count}</Table.Td>
              <Table.Td>
                <Tag tone={credit === 1 ? "good" : credit > 0 ? "unsure" : "bad"}>
                  {credit === 1 ? t("Right") : credit > 0 ? percent(credit) : t("Wrong")}
                </Tag>
              </Table.Td>
              <Table.Td ta="end">
                {credit < 1 && item.can_repair && (
                  <Button
                    size="compact-sm"
                    variant="default"
                    aria-label={t("Accept “{{text}}”", { text })}
                    disabled={accept.isPending}
                    onClick={() => accept.mutate({ ...path, body: { accept: { gap, text } } })}
                  >
                    {t("Accept")}
                  </Button>
                )}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager listing={listing} total={item.groups.length} />
    </Section>
  );
}
