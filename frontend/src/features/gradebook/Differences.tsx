import { Stack, Table, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useMutation } from "@tanstack/react-query";
import { client } from "@/api/client";
import { api } from "@/api/queries";
import type { GradebookColumn } from "@/api/schema";
import { t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { Failure, Waiting } from "@/ui/Status";
import { withReason } from "./askReason";
import { markText } from "./marks";

export function showDifferences(column: GradebookColumn): void {
  modals.open({ title: column.name, children: <Differences column={column} /> });
}

const route = "/api/v1/terms/{id}/columns/{column_id}/differences";

function Differences({ column }: { column: GradebookColumn }) {
  const params = { path: { id: column.term_id, column_id: column.id } };
  const { data: differences, error } = api.useQuery("get", route, { params }, { gcTime: 0 });
  const accept = useMutation({
    mutationFn: () =>
      withReason((reason) => client.POST(route, { params, body: { differences: differences ?? [], reason } })),
    onSuccess: modals.closeAll,
  });
  if (!differences) return error ? <Failure error={error} /> : <Waiting />;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        accept.mutate();
      }}
    >
      <Stack>
        <Text size="sm">{t("These marks are released or in a closed term, so they change only if you accept.")}</Text>
        <Table.ScrollContainer minWidth={200} maxHeight={360} type="native" tabIndex={0}>
          <Table
            stickyHeader
            data={{
              head: [t("Student"), t("Now"), t("Would be")],
              body: differences.map((d) => [d.name, markText(d.held ?? "") || "–", markText(d.computed) || "–"]),
            }}
          />
        </Table.ScrollContainer>
        <DialogButtons submit={t("Accept the changes")} busy={accept.isPending} />
      </Stack>
    </form>
  );
}
