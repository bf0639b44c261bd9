import { Button, Group, Pagination, Progress, Stack, Table, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useIsMutating } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "@/api/queries";
import type { InterchangeImport } from "@/api/schema";
import { dateTime, plural, t } from "@/i18n";
import { confirm } from "@/ui/dialogs";
import { notify } from "@/ui/notify";
import { Section } from "@/ui/Page";
import { Failure, Waiting } from "@/ui/Status";
import { Findings } from "./Findings";

const perPage = 8;

const about = (bankId: number, id: number) => ({ params: { path: { id: bankId, import_id: id } } });

function ImportReport({ bankId, id }: { bankId: number; id: number }) {
  const { data, error } = api.useQuery("get", "/api/v1/banks/{id}/item-imports/{import_id}", about(bankId, id));
  if (error) return <Failure error={error} />;
  if (!data?.report) return <Waiting />;
  return (
    <Stack>
      <Text size="sm">{outcome(data)}</Text>
      <Findings report={data.report} />
    </Stack>
  );
}

function outcome({ state, imported, planned, duplicates, skipped }: InterchangeImport): string {
  if (state === "undone") return t("Undone");
  if (state === "running") return t("{{imported}} of {{planned}} so far", { imported, planned });
  return [
    t("{{count}} imported", { count: imported }),
    duplicates > 0 && t("{{count}} already there", { count: duplicates }),
    skipped > 0 && t("{{count}} left out", { count: skipped }),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function ImportHistory({ bankId, editable }: { bankId: number; editable: boolean }) {
  const [page, setPage] = useState(1);
  const importing = useIsMutating({ mutationKey: ["item-import"] }) > 0;
  const { data } = api.useQuery(
    "get",
    "/api/v1/banks/{id}/item-imports",
    { params: { path: { id: bankId }, query: { page, per_page: perPage } } },
    { refetchInterval: importing && 500 },
  );
  const undo = api.useMutation("post", "/api/v1/banks/{id}/item-imports/{import_id}/undoing", {
    onSuccess: ({ retired, kept }) =>
      notify(
        kept > 0
          ? t("Retired: {{retired}}. Kept, because they have been edited: {{kept}}.", { retired, kept })
          : plural(retired, "{{count}} item was retired.", "{{count}} items were retired."),
      ),
  });
  const askToUndo = (id: number) =>
    confirm({
      title: t("Undo this import?"),
      text: t("Its items are retired, except those that have been edited since. Students’ answers stay."),
      submit: t("Undo the import"),
      onConfirm: () => undo.mutate(about(bankId, id)),
    });
  const showReport = ({ id, file_name }: InterchangeImport) =>
    modals.open({ title: file_name, size: "xl", children: <ImportReport bankId={bankId} id={id} /> });
  if (!data?.total) return null;
  const cells = (row: InterchangeImport) => [
    row.file_name,
    `${dateTime(row.created_at)} · ${row.actor_name}`,
    <div key="outcome">
      {outcome(row)}
      {row.state === "running" && <Progress aria-label={t("Progress")} value={(100 * row.imported) / row.planned} />}
    </div>,
    <Group key="actions" gap="xs" wrap="nowrap">
      <Button variant="subtle" size="compact-sm" onClick={() => showReport(row)}>
        {t("Report")}
      </Button>
      {editable && row.state !== "undone" && (
        <Button variant="subtle" size="compact-sm" onClick={() => askToUndo(row.id)}>
          {t("Undo")}
        </Button>
      )}
    </Group>,
  ];
  return (
    <Section title={t("Earlier imports")}>
      <Table.ScrollContainer minWidth={520} type="native" tabIndex={0}>
        <Table data={{ head: [t("File"), t("When"), t("Items"), t("Actions")], body: data.rows.map(cells) }} />
      </Table.ScrollContainer>
      {data.total > perPage && (
        <Pagination
          size="sm"
          withControls={false}
          total={Math.ceil(data.total / perPage)}
          value={page}
          onChange={setPage}
        />
      )}
    </Section>
  );
}
