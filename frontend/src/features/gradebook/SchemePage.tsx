import { Alert, Button, Fieldset, NativeSelect, Radio, SimpleGrid, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { client } from "@/api/client";
import { byId } from "@/api/queries";
import type { GradebookColumn, MarkScheme } from "@/api/schema";
import { t } from "@/i18n";
import { Page, Section } from "@/ui/Page";
import { useDraft } from "@/ui/useDraft";
import { draftOf } from "./ColumnForm";
import { CategoryFields, replaced, ScaleFields } from "./SchemeFields";
import { termName } from "./termName";
import { useTermPage } from "./useTerm";

export function SchemePage() {
  const { grid, subtitle, back } = useTermPage();
  const { term, columns } = grid;
  const navigate = useNavigate();
  const homes: Record<number, number> = {};
  const draft = useDraft(`term-${term.id}`, { name: termName(term.name), scheme: term.scheme, homes });
  const { name, scheme } = draft.value;
  const set = (change: Partial<MarkScheme>) => draft.set({ ...draft.value, scheme: { ...scheme, ...change } });
  const homeOf = (column: GradebookColumn) => {
    const id = draft.value.homes[column.id] ?? column.category_id;
    return scheme.categories.find((category) => category.id === id)?.id ?? 0;
  };
  const setMembers = (category: number, ids: string[]) => {
    const moved = columns.filter((column) => ids.includes(String(column.id)) !== (homeOf(column) === category));
    const changes = Object.fromEntries(moved.map((column) => [column.id, homeOf(column) === category ? 0 : category]));
    draft.set({ ...draft.value, homes: { ...draft.value.homes, ...changes } });
  };
  const save = useMutation({
    mutationFn: async () => {
      await client.PUT("/api/v1/terms/{id}", { ...byId(term.id), body: { name, scheme } });
      for (const column of columns.filter((c) => homeOf(c) !== c.category_id)) {
        const params = { path: { id: term.id, column_id: column.id } };
        await client.PUT("/api/v1/terms/{id}/columns/{column_id}", {
          params,
          body: { ...draftOf(column), category_id: homeOf(column) },
        });
      }
    },
    onSuccess: () => {
      draft.reset(draft.value);
      return navigate(back.link);
    },
  });
  const locked = !grid.editable || term.closed;
  const weights = scheme.categories.reduce((sum, { weight }) => sum + weight, 0);
  const addCategory = () => {
    const id = Math.max(0, ...[...scheme.categories, ...term.scheme.categories].map((category) => category.id)) + 1;
    set({ categories: [...scheme.categories, { id, name: "", weight: Math.max(100 - weights, 0) || 20 }] });
  };
  const homeless = columns.filter((column) => column.counts && homeOf(column) === 0);
  return (
    <Page
      title={t("Categories and scale")}
      subtitle={subtitle}
      back={back}
      actions={
        !locked && (
          <Button loading={save.isPending} onClick={() => save.mutate()}>
            {t("Save")}
          </Button>
        )
      }
    >
      {term.closed && <Alert color="yellow">{t("This term is closed. Reopen it to change how it is graded.")}</Alert>}
      <Fieldset variant="unstyled" disabled={locked}>
        <Stack gap="lg">
          <Section
            title={t("Categories")}
            hint={t(
              "Without any, all points are simply added up. Excused work is left out, and the rest is reweighted.",
            )}
            actions={
              <Button variant="default" onClick={addCategory}>
                {t("Add a category")}
              </Button>
            }
          >
            {scheme.categories.map((category, i) => (
              <CategoryFields
                key={category.id}
                category={category}
                share={weights > 0 ? category.weight / weights : 0}
                columns={columns}
                members={columns.filter((column) => homeOf(column) === category.id).map(({ id }) => String(id))}
                onChange={(change) => set({ categories: replaced(scheme.categories, i, change) })}
                onMembers={(ids) => setMembers(category.id, ids)}
                onRemove={() => set({ categories: scheme.categories.filter((other) => other !== category) })}
              />
            ))}
            {scheme.categories.length > 0 && homeless.length > 0 && (
              <Alert color="yellow" py="xs">
                {t("In no category, and so not in the total: {{names}}", {
                  names: homeless.map((c) => c.name).join(", "),
                })}
              </Alert>
            )}
          </Section>
          <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg" style={{ alignItems: "start" }}>
            <Section title={t("The total")}>
              <TextInput
                label={t("Name of the term")}
                value={name}
                onChange={(event) => draft.set({ ...draft.value, name: event.currentTarget.value })}
              />
              <Radio.Group
                label={t("Work without a mark")}
                value={scheme.gaps}
                onChange={(gaps) => set({ gaps: gaps as MarkScheme["gaps"] })}
              >
                <Stack gap="xs" mt={6}>
                  <Radio
                    value="undecided"
                    label={t("Not decided yet")}
                    description={t("It is left out, and the total is provisional.")}
                  />
                  <Radio
                    value="zero"
                    label={t("Blank and absent count as zero")}
                    description={t("Unmarked and incomplete work still keeps a total provisional.")}
                  />
                  <Radio value="left_out" label={t("Leave it out")} description={t("The total is final without it.")} />
                </Stack>
              </Radio.Group>
              <NativeSelect
                label={t("Rounding")}
                description={t("The total is rounded once, and the rounded total gets the grade.")}
                value={scheme.decimals}
                onChange={(event) => set({ decimals: Number(event.currentTarget.value) })}
                data={[t("Whole percentages"), t("One decimal"), t("Two decimals")].map((label, i) => ({
                  value: String(i),
                  label,
                }))}
              />
            </Section>
            <ScaleFields scale={scheme.scale} onChange={(scale) => set({ scale })} />
          </SimpleGrid>
        </Stack>
      </Fieldset>
    </Page>
  );
}
