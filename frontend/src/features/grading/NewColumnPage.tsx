import { Alert, Button, Checkbox, Group, Select, SimpleGrid, TextInput } from "@mantine/core";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { Suspense, useState } from "react";
import { api, byId } from "@/api/queries";
import type { GradebookTerm, GradingSetup } from "@/api/schema";
import { t } from "@/i18n";
import { TextLink } from "@/ui/links";
import { Page, Section } from "@/ui/Page";
import { Waiting } from "@/ui/Status";
import { SetupFields, withFeeds } from "./SetupFields";

const everything = { params: { query: { per_page: 500 } } };

function optionsOf(rows: { id: number; name: string }[]) {
  return rows.map(({ id, name }) => ({ value: id, label: name }));
}

const onlyOf = (rows: { id: number }[]) => (rows.length === 1 ? rows[0]?.id : undefined);

export function NewColumnPage() {
  const rubrics = api.useSuspenseQuery("get", "/api/v1/rubrics", everything).data.rows;
  const classes = api.useSuspenseQuery("get", "/api/v1/classes", everything).data.rows.filter(({ own }) => own);
  const { rubric = onlyOf(rubrics), class: classId = onlyOf(classes), term: termId } = useSearch({ strict: false });
  const navigate = useNavigate();
  const choose = (changes: { rubric?: number; class?: number; term?: number }) =>
    navigate({
      to: "/rubric-columns/new",
      search: { rubric, class: classId, term: termId, ...changes },
      replace: true,
    });
  const terms = api.useQuery("get", "/api/v1/classes/{id}/terms", byId(classId ?? 0), { enabled: !!classId }).data;
  const open = terms?.filter(({ closed }) => !closed) ?? [];
  const term = open.find(({ id }) => id === termId) ?? open.at(-1);
  return (
    <Page title={t("Fill a column from a rubric")} back={{ label: t("Rubrics"), link: { to: "/rubrics" } }}>
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        <Select
          label={t("Rubric")}
          searchable
          data={optionsOf(rubrics)}
          value={rubric ?? null}
          onChange={(id) => choose({ rubric: id ?? undefined })}
        />
        <Select
          label={t("Class")}
          searchable
          data={optionsOf(classes)}
          value={classId ?? null}
          onChange={(id) => choose({ class: id ?? undefined, term: undefined })}
        />
        {term && (
          <Select
            label={t("Term")}
            data={optionsOf(open)}
            value={term.id}
            onChange={(id) => choose({ term: id ?? undefined })}
          />
        )}
      </SimpleGrid>
      {rubrics.length === 0 && (
        <TextLink to="/rubrics/new">{t("You have no rubric yet. Start one from a template.")}</TextLink>
      )}
      {terms && !term && (
        <Alert color="yellow">{t("Every term of this class is closed. Start a new one in its gradebook.")}</Alert>
      )}
      <Suspense fallback={<Waiting />}>
        {rubric && term && <ColumnForm key={`${rubric}/${term.id}`} rubricId={rubric} term={term} />}
      </Suspense>
    </Page>
  );
}

function ColumnForm({ rubricId, term }: { rubricId: number; term: GradebookTerm }) {
  const rubric = api.useSuspenseQuery("get", "/api/v1/rubrics/{id}", byId(rubricId)).data;
  const choices = api.useSuspenseQuery("get", "/api/v1/terms/{id}/rubric-feeds", byId(term.id)).data;
  const { criteria } = rubric.definition;
  const { categories } = term.scheme;
  const [chosen, setChosen] = useState<GradingSetup>({ rubric_id: rubricId, version: 0, feeds: {} });
  const [column, setColumn] = useState({ name: rubric.name, category_id: categories[0]?.id ?? 0 });
  const setup = withFeeds({ ...chosen, version: rubric.version }, criteria, choices);
  const feeds = Object.values(setup.feeds);
  // A grade made of other columns would count them twice.
  const [counts = feeds.every(({ kind }) => kind === "picked"), setCounts] = useState<boolean>();
  const navigate = useNavigate();
  const create = api.useMutation("post", "/api/v1/terms/{id}/rubric-columns", {
    onSuccess: ({ id }) =>
      navigate({
        to: feeds.some(({ kind }) => kind === "picked")
          ? "/rubric-columns/$columnId/mark"
          : "/rubric-columns/$columnId",
        params: { columnId: id },
      }),
  });
  if (rubric.blocked) {
    return (
      <Alert color="yellow" title={t("In this learned rubric, better work can get a lower grade")}>
        <TextLink to="/rubrics/$rubricId" params={{ rubricId }}>
          {t("Open it and repair it first.")}
        </TextLink>
      </Alert>
    );
  }
  return (
    <>
      <SetupFields setup={setup} criteria={criteria} choices={choices} onChange={setChosen} />
      <Section title={t("The new column")}>
        <Group align="flex-end">
          <TextInput
            label={t("Name")}
            w={260}
            dir="auto"
            value={column.name}
            onChange={(event) => setColumn({ ...column, name: event.currentTarget.value })}
          />
          {counts && categories.length > 0 && (
            <Select
              label={t("Category")}
              data={optionsOf(categories)}
              value={column.category_id}
              onChange={(id) => setColumn({ ...column, category_id: id ?? 0 })}
            />
          )}
          <Checkbox
            mb={8}
            label={t("Counts towards the total")}
            checked={counts}
            onChange={(event) => setCounts(event.currentTarget.checked)}
          />
          <Button
            ms="auto"
            loading={create.isPending}
            onClick={() =>
              create.mutate({
                ...byId(term.id),
                body: { name: column.name, counts, category_id: counts ? column.category_id : 0, setup },
              })
            }
          >
            {t("Add the column")}
          </Button>
        </Group>
      </Section>
    </>
  );
}
