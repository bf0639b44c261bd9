import { Button, Group, NativeSelect, NumberInput, Stack, Switch, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { modals } from "@mantine/modals";
import { useMutation } from "@tanstack/react-query";
import { client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { GradebookColumn, GradebookColumnDraft, GradebookTerm } from "@/api/schema";
import { t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { showIn } from "@/ui/notify";
import { useGrid } from "./useTerm";

export function draftOf({ name, max_points, category_id, counts, archived }: GradebookColumn): GradebookColumnDraft {
  return { name, max_points, category_id, counts, archived };
}

export function editColumn(term: GradebookTerm, column?: GradebookColumn): void {
  modals.open({ title: column?.name ?? t("Add a column"), children: <ColumnForm term={term} column={column} /> });
}

function ColumnForm({ term, column }: { term: GradebookTerm; column?: GradebookColumn }) {
  const { categories } = term.scheme;
  const form = useForm({
    initialValues: {
      name: column?.name ?? "",
      max_points: column?.max_points ?? 10,
      category_id: String(column?.category_id || (categories[0]?.id ?? 0)),
      counts: column?.counts ?? true,
    },
  });
  const save = useMutation({
    mutationFn: (values: typeof form.values) => {
      const body = { ...values, max_points: Number(values.max_points), category_id: Number(values.category_id) };
      return column
        ? client.PUT("/api/v1/terms/{id}/columns/{column_id}", {
            params: { path: { id: term.id, column_id: column.id } },
            body,
          })
        : client.POST("/api/v1/terms/{id}/columns", { ...byId(term.id), body });
    },
    onSuccess: modals.closeAll,
    onError: showIn(form),
  });
  return (
    <form onSubmit={form.onSubmit((values) => save.mutate(values))}>
      <Stack gap="sm">
        <TextInput label={t("Name")} dir="auto" data-autofocus {...form.getInputProps("name")} />
        <Group grow align="flex-start">
          <NumberInput
            label={t("Out of")}
            min={0}
            disabled={Boolean(column?.source)}
            {...form.getInputProps("max_points")}
          />
          {categories.length > 0 && (
            <NativeSelect
              label={t("Category")}
              data={categories.map(({ id, name }) => ({ value: String(id), label: name }))}
              {...form.getInputProps("category_id")}
            />
          )}
        </Group>
        <Switch label={t("Counts towards the total")} {...form.getInputProps("counts", { type: "checkbox" })} />
        {column?.source === "test" && (
          <Text size="sm" c="dimmed">
            {t("The mark is mastery or ability, not the share of right answers: strong students get harder questions.")}
          </Text>
        )}
        <DialogButtons submit={column ? t("Save") : t("Add")} busy={save.isPending} />
      </Stack>
    </form>
  );
}

export function ArchivedColumns({ termId }: { termId: number }) {
  const { archived } = useGrid(termId);
  const update = api.useMutation("put", "/api/v1/terms/{id}/columns/{column_id}");
  const restore = (column: GradebookColumn) =>
    update.mutate({
      params: { path: { id: termId, column_id: column.id } },
      body: { ...draftOf(column), archived: false },
    });
  return (
    <Stack gap="xs">
      {archived.length === 0 && <Text size="sm">{t("No column is archived.")}</Text>}
      {archived.map((column) => (
        <Group key={column.id} justify="space-between" wrap="nowrap">
          <Text size="sm">{column.name}</Text>
          <Button size="compact-sm" variant="default" flex="none" onClick={() => restore(column)}>
            {t("Restore")}
          </Button>
        </Group>
      ))}
    </Stack>
  );
}
