import { Alert, Button, MultiSelect, NumberInput, Paper, Select, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconPlus, IconSearch } from "@tabler/icons-react";
import { useNavigate, useParams } from "@tanstack/react-router";
import { useState } from "react";
import { client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { Corpus, CorpusSettings } from "@/api/schema";
import { t } from "@/i18n";
import { askName, confirm, DialogButtons } from "@/ui/dialogs";
import { List } from "@/ui/List";
import { steadyRows, useListing } from "@/ui/listing";
import { MoreMenu } from "@/ui/MoreMenu";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { CorpusFigures, LeftOut, Marked } from "./corpusParts";
import { FormatInput, OtherLanguageNote } from "./parts";
import { type By, backToCorpora, className, type Format, rules } from "./words";

export function CorpusPage() {
  const { corpusId } = useParams({ from: "/app/gap-fill/corpora/$corpusId" });
  const navigate = useNavigate();
  const corpus = api.useSuspenseQuery("get", "/api/v1/corpora/{id}", byId(corpusId)).data;
  const listing = useListing(25);
  const [types, setTypes] = useState<string[]>([]);
  const sentences = api.useQuery(
    "get",
    "/api/v1/corpora/{id}/sentences",
    { params: { path: { id: corpusId }, query: { ...listing.query, type: types } } },
    steadyRows,
  );
  const { name, shared, archived } = corpus;
  const changed = (part: Partial<CorpusSettings>) => ({ ...byId(corpusId), body: { name, shared, archived, ...part } });
  const update = api.useMutation("put", "/api/v1/corpora/{id}");
  const remove = api.useMutation("delete", "/api/v1/corpora/{id}", {
    meta: { quiet: true },
    onSuccess: () => navigate(backToCorpora.link),
  });
  const rename = () =>
    askName({
      title: t("Rename"),
      submit: t("Save"),
      initial: name,
      save: (typed) => client.PUT("/api/v1/corpora/{id}", changed({ name: typed })),
    });
  const askToDelete = () =>
    confirm({
      title: t("Delete for good"),
      text: t("The corpus cannot be brought back. Exercises and items made from it stay."),
      submit: t("Delete"),
      onConfirm: () => remove.mutate(byId(corpusId)),
    });
  const makeItems = () =>
    modals.open({
      title: t("New exercise"),
      size: "lg",
      children: (
        <PlanForm
          corpus={corpus}
          types={types}
          search={listing.search.trim()}
          onMade={(exerciseId) => navigate({ to: "/gap-fill/exercises/$exerciseId", params: { exerciseId } })}
        />
      ),
    });
  return (
    <Page
      title={name}
      back={backToCorpora}
      subtitle={shared ? t("Shared with colleagues by {{name}}", { name: corpus.owner_name }) : corpus.owner_name}
      actions={
        <>
          <Button leftSection={<IconPlus size={16} />} onClick={makeItems}>
            {t("New exercise")}
          </Button>
          {corpus.own && (
            <MoreMenu
              of={name}
              actions={[
                { label: t("Rename"), onClick: rename },
                {
                  label: shared ? t("Stop sharing") : t("Share with colleagues"),
                  onClick: () => update.mutate(changed({ shared: !shared })),
                },
                {
                  label: archived ? t("Restore") : t("Archive"),
                  onClick: () => update.mutate(changed({ archived: !archived })),
                },
                archived && { label: t("Delete for good"), onClick: askToDelete },
              ]}
            />
          )}
        </>
      }
    >
      {archived && <Alert color="yellow">{t("This corpus is archived, so suggestions do not draw on it.")}</Alert>}
      {!corpus.english && <OtherLanguageNote />}
      <CorpusFigures contents={corpus} />
      <List
        label={t("Sentences")}
        listing={listing}
        result={sentences}
        rowKey={({ position }) => position}
        empty={<Empty icon={IconSearch} title={t("Nothing matches")} />}
        filters={
          <>
            {corpus.types.some((type) => type.name !== "") && (
              <MultiSelect
                aria-label={t("Types of error")}
                placeholder={types.length === 0 ? t("All types of error") : undefined}
                searchable
                miw={260}
                data={corpus.types
                  .filter((type) => type.name !== "")
                  .map((type) => ({
                    value: type.name,
                    label: t("{{title}} ({{count}})", { title: className(type.name), count: type.errors }),
                  }))}
                value={types}
                onChange={setTypes}
              />
            )}
            <Text size="xs" c="dimmed">
              {t("Search for a word or phrase. End it with * to find longer words too.")}
            </Text>
          </>
        }
        columns={[
          { title: t("Sentence"), cell: (sentence) => <Marked sentence={sentence} /> },
          {
            title: t("Document"),
            width: 220,
            cell: ({ document }) => (
              <Text size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
                {document}
              </Text>
            ),
          },
        ]}
      />
      {corpus.left_out > 0 && (
        <Paper p="md">
          <LeftOut contents={corpus} />
        </Paper>
      )}
    </Page>
  );
}

interface PlanProps {
  corpus: Corpus;
  types: string[];
  search: string;
  onMade(exerciseId: number): void;
}

function PlanForm({ corpus, types, search, onMade }: PlanProps) {
  const [format, setFormat] = useState<Format>("choice");
  const [count, setCount] = useState(12);
  const [by, setBy] = useState<By>("mixed");
  const create = api.useMutation("post", "/api/v1/exercises", {
    onSuccess: ({ id }) => {
      modals.closeAll();
      onMade(id);
    },
  });
  const narrowed = [...types.map(className), search].filter(Boolean).join(", ");
  const name = [corpus.name, narrowed].filter(Boolean).join(": ").slice(0, 200);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        create.mutate({ body: { corpus_id: corpus.id, name, types, search, format, rule: { by, count } } });
      }}
    >
      <Stack>
        <Text size="sm">
          {corpus.errors > 0 && `${t("Each error becomes a gap, with the learner’s word as its first distractor.")} `}
          {narrowed
            ? t("Only: {{names}}.", { names: narrowed })
            : t("Search or filter the list first to narrow them down.")}
        </Text>
        {corpus.errors === 0 && corpus.english && search === "" && (
          <Select
            label={t("Choose")}
            allowDeselect={false}
            data={rules
              .filter(({ value }) => value !== "list" && value !== "nth")
              .map(({ value, label }) => ({ value, label }))}
            value={by}
            onChange={(picked) => picked && setBy(picked)}
          />
        )}
        <FormatInput value={format} onChange={setFormat} />
        <NumberInput
          label={t("At most")}
          w={110}
          min={1}
          max={100}
          allowDecimal={false}
          value={count}
          onChange={(typed) => setCount(Number(typed))}
        />
        <DialogButtons submit={t("Review the gaps")} busy={create.isPending} />
      </Stack>
    </form>
  );
}
