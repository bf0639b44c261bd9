import { Alert, Button, Group, Pagination, Select, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconDownload } from "@tabler/icons-react";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { body, client, messageOf } from "@/api/client";
import { byId, queryClient } from "@/api/queries";
import type { InterchangePreview } from "@/api/schema";
import { plural, t } from "@/i18n";
import { FileChooser } from "@/ui/FileChooser";
import { notify, notifyError } from "@/ui/notify";
import { Section } from "@/ui/Page";
import { Waiting } from "@/ui/Status";
import { type ChosenFile, readChosen } from "@/ui/upload";
import { useNodes } from "../banks/useBank";
import { conceptOptions } from "../curriculum/tree";
import { Findings } from "./Findings";
import { formatName } from "./formats";
import { ShownItems } from "./ShownItems";

const maxMegabytes = 128;
const perPage = 10;

export function ImportSection({ bankId }: { bankId: number }) {
  const [chosen, setChosen] = useState<ChosenFile>();
  if (chosen) return <ImportPreview bankId={bankId} chosen={chosen} onClose={() => setChosen(undefined)} />;
  return (
    <Section
      title={t("Import")}
      hint={t("You see every question before anything is saved.")}
      actions={
        <Button component="a" href="/api/v1/item-template" variant="default" leftSection={<IconDownload size={16} />}>
          {t("Excel template")}
        </Button>
      }
    >
      <FileChooser
        hint={t("Moodle XML, GIFT, Aiken, a Canvas export or other QTI package, Excel, CSV, or an Ogive archive.")}
        pasting={{ label: t("Or paste questions here"), name: t("Pasted questions") }}
        onFile={(file) => readChosen(file, maxMegabytes).then(setChosen, notifyError)}
      />
    </Section>
  );
}

function summary({ format, new: fresh, duplicates, skipped }: InterchangePreview): string {
  return [
    formatName(format),
    plural(fresh, "{{count}} new item", "{{count}} new items"),
    duplicates > 0 && t("{{count}} already in this bank", { count: duplicates }),
    skipped.length > 0 && t("{{count}} left out", { count: skipped.length }),
  ]
    .filter(Boolean)
    .join(" · ");
}

function ImportPreview({ bankId, chosen, onClose }: { bankId: number; chosen: ChosenFile; onClose(): void }) {
  const { chosenAt, ...upload } = chosen;
  const concepts = conceptOptions(useNodes(bankId));
  const [concept, setConcept] = useState<string | null>(null);
  const [page, setPage] = useState(1);
  const [typed, setTyped] = useState("");
  const [q] = useDebouncedValue(typed, 300);
  const stop = useRef<AbortController>(null);
  const { data: preview, error } = useQuery({
    queryKey: ["item-import-preview", chosenAt, page, q],
    queryFn: ({ signal }) =>
      body(
        client.POST("/api/v1/banks/{id}/item-import-preview", {
          params: { path: { id: bankId }, query: { page, per_page: perPage, q } },
          body: upload,
          signal,
        }),
      ),
    placeholderData: keepPreviousData,
    staleTime: "static",
    gcTime: 0,
  });
  const commit = useMutation({
    mutationKey: ["item-import"],
    mutationFn: () => {
      stop.current = new AbortController();
      const sent = { body: { ...upload, concept_id: Number(concept) }, signal: stop.current.signal };
      return body(client.POST("/api/v1/banks/{id}/item-imports", { ...byId(bankId), ...sent }));
    },
    onSuccess: ({ imported }) => {
      notify(plural(imported, "{{count}} item was imported.", "{{count}} items were imported."));
      onClose();
    },
    onError: (failure) => {
      if (!stop.current?.signal.aborted) notifyError(failure);
      queryClient.invalidateQueries();
    },
  });
  const onlyCurriculum = preview && preview.nodes > 0 && preview.new + preview.duplicates === 0;
  return (
    <>
      <Section
        title={upload.file_name ?? ""}
        hint={preview && summary(preview)}
        actions={
          <Group gap="xs">
            <Button variant="default" onClick={() => (commit.isPending ? stop.current?.abort() : onClose())}>
              {t("Cancel")}
            </Button>
            {preview && (preview.new > 0 || onlyCurriculum) && (
              <Button loading={commit.isPending} onClick={() => commit.mutate()}>
                {onlyCurriculum
                  ? t("Import the curriculum")
                  : plural(preview.new, "Import {{count}} item", "Import {{count}} items")}
              </Button>
            )}
          </Group>
        }
      >
        {error && <Alert color="red">{messageOf(error)}</Alert>}
        {!preview && !error && <Waiting />}
        {preview && preview.new > 0 && concepts.length > 0 && (
          <Select
            label={t("Put the items in")}
            placeholder={t("The file’s own categories")}
            data={concepts}
            value={concept}
            onChange={setConcept}
            searchable
            clearable
            maw={360}
          />
        )}
        {preview && <Findings report={preview} />}
        {preview?.skipped.length === 0 && preview.simplified.length === 0 && (
          <Text size="sm">{t("Nothing is left out or simplified.")}</Text>
        )}
      </Section>
      {preview && preview.new + preview.duplicates > 0 && (
        <Section
          title={t("The items, with their keys")}
          actions={
            <TextInput
              type="search"
              aria-label={t("Search the file")}
              placeholder={t("Search the file")}
              value={typed}
              onChange={(event) => {
                setTyped(event.currentTarget.value);
                setPage(1);
              }}
            />
          }
        >
          <ShownItems preview={preview} />
          {preview.items.total === 0 && <Text size="sm">{t("Nothing matches.")}</Text>}
          {preview.items.total > perPage && (
            <Pagination
              withControls={false}
              total={Math.ceil(preview.items.total / perPage)}
              value={page}
              onChange={setPage}
            />
          )}
        </Section>
      )}
    </>
  );
}
