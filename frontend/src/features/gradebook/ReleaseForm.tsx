import { Button, Checkbox, Divider, Group, ScrollArea, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useState } from "react";
import { api, byId } from "@/api/queries";
import type { GradebookGrid } from "@/api/schema";
import { t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";

export function showRelease(grid: GradebookGrid): void {
  modals.open({ title: t("Release to students"), children: <ReleaseForm grid={grid} /> });
}

function ReleaseForm({ grid: { term, columns } }: { grid: GradebookGrid }) {
  const idsOf = (some: typeof columns) => some.map(({ id }) => String(id));
  const [chosen, setChosen] = useState(idsOf(columns.filter(({ released }) => released)));
  const [totals, setTotals] = useState(term.totals_released);
  const release = api.useMutation("put", "/api/v1/terms/{id}/release", { onSuccess: modals.closeAll });
  const chooseAll = (all: boolean) => {
    setChosen(all ? idsOf(columns) : []);
    setTotals(all);
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        release.mutate({ ...byId(term.id), body: { column_ids: chosen.map(Number), totals } });
      }}
    >
      <Stack gap="sm">
        <Text size="sm">
          {t("Each student sees their own marks in the ticked columns, and so do printed reports.")}
        </Text>
        <Group gap="xs">
          <Button size="compact-sm" variant="light" onClick={() => chooseAll(true)}>
            {t("Everything")}
          </Button>
          <Button size="compact-sm" variant="light" onClick={() => chooseAll(false)}>
            {t("Nothing")}
          </Button>
        </Group>
        <ScrollArea.Autosize mah={340}>
          <Checkbox.Group aria-label={t("Columns")} value={chosen} onChange={setChosen}>
            <Stack gap="xs" p={4}>
              {columns.map(({ id, name }) => (
                <Checkbox key={id} value={String(id)} label={name} />
              ))}
            </Stack>
          </Checkbox.Group>
        </ScrollArea.Autosize>
        <Divider />
        <Checkbox
          mx={4}
          label={t("The total and your comment")}
          description={t("Their total is over the released columns only.")}
          checked={totals}
          onChange={(event) => setTotals(event.currentTarget.checked)}
        />
        <DialogButtons submit={t("Save")} busy={release.isPending} />
      </Stack>
    </form>
  );
}
