import { Button, Checkbox, Grid, Group, Paper, Select, Stack, TagsInput, Text } from "@mantine/core";
import { useDebouncedValue, useHotkeys } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useMemo, useRef, useState } from "react";
import { ApiError, hasCode, messageOf } from "@/api/client";
import { api, byId, queryClient } from "@/api/queries";
import type { ItemContent, ItemDraft } from "@/api/schema";
import { Writing } from "@/features/gapfill/ItemParts";
import { t } from "@/i18n";
import { steadyRows } from "@/ui/listing";
import { RichTextField } from "@/ui/RichTextInput";
import { LinksInput } from "./LinksInput";
import { ParametersPanel } from "./ParametersPanel";
import { PassageInput, PassagePicker } from "./PassageInput";
import { Preview } from "./Preview";
import { Similar } from "./Similar";
import { editorOf } from "./types";
import type { AnyBody } from "./types/editor";
import { typeNames } from "./words";

interface Props {
  bank: { id: number; editable: boolean; reviewed: boolean };
  itemId?: number;
  draft: ItemDraft;
  onChange(draft: ItemDraft): void;
  save(another: boolean): Promise<void>;
  /** Shown above the teacher's own values. */
  calibrated?: ReactNode;
}

export function ItemForm({ bank, itemId, draft, onChange, save, calibrated }: Props) {
  const { content } = draft;
  const [error, setError] = useState<unknown>();
  const saving = useMutation({
    mutationFn: save,
    onError: (failure) => {
      setError(failure);
      if (hasCode(failure, "conflict")) void queryClient.invalidateQueries();
    },
  });
  const submit = (another: boolean) => bank.editable && !saving.isPending && saving.mutate(another);
  useHotkeys(
    [
      ["mod+Enter", () => submit(true)],
      ["mod+S", () => submit(false)],
    ],
    [],
    true,
  );

  function change(changed: Partial<ItemDraft>) {
    setError(undefined);
    onChange({ ...draft, ...changed });
  }
  const write = (changed: Partial<ItemContent>) => change({ content: { ...content, ...changed } });
  // Trying another type and coming back loses nothing.
  const bodies = useRef<Record<string, AnyBody>>({});
  function setType(type: string) {
    bodies.current[content.type] = content.body;
    const started = editorOf(type).start(content.body);
    const kept = bodies.current[type];
    write({ type, body: kept && !("options" in started && "options" in content.body) ? kept : started });
  }

  const live = useMemo(() => ({ content, parameters: draft.parameters }), [content, draft.parameters]);
  const [trial] = useDebouncedValue(live, 150);
  const preview = api.useQuery("post", "/api/v1/item-preview", { body: trial }, { ...steadyRows, gcTime: 0 }).data;
  const knownTags = api.useQuery("get", "/api/v1/banks/{id}/facets", byId(bank.id)).data?.tags;
  const faulty = error instanceof ApiError ? error.field : undefined;
  return (
    <Grid gap="lg">
      <Grid.Col span={{ base: 12, md: 7 }}>
        <Paper p="md">
          <Stack>
            <Group grow>
              <Select
                label={t("Type")}
                maxDropdownHeight={460}
                value={content.type}
                onChange={(type) => type && setType(type)}
                data={Object.entries(typeNames).map(([value, label]) => ({ value, label }))}
              />
              <PassagePicker bankId={bank.id} value={content.passage} onChange={(passage) => write({ passage })} />
            </Group>
            {content.passage && <PassageInput value={content.passage} onChange={(passage) => write({ passage })} />}
            <RichTextField
              label={t("Question")}
              value={content.stem}
              onChange={(stem) => write({ stem })}
              autoFocus={content.stem === ""}
              invalid={faulty === "content.stem"}
            />
            <Writing value={content}>
              {editorOf(content.type).render({ body: content.body, onChange: (body) => write({ body }) })}
            </Writing>
            <LinksInput bankId={bank.id} draft={draft} onChange={change} invalid={faulty === "links"} />
            <RichTextField
              label={t("Feedback")}
              description={t("Optional. Shown in practice, after the answer.")}
              value={content.feedback ?? ""}
              onChange={(feedback) => write({ feedback })}
            />
            <TagsInput
              label={t("Tags")}
              placeholder={t("Type one and press Enter")}
              data={knownTags}
              value={draft.tags ?? []}
              onChange={(tags) => change({ tags })}
            />
            <Checkbox
              label={t("Keep as a draft")}
              description={
                bank.reviewed
                  ? t("Otherwise it goes for review. Tests use it once it is approved.")
                  : t("No test uses a draft.")
              }
              checked={draft.unfinished ?? false}
              onChange={(event) => change({ unfinished: event.currentTarget.checked })}
            />
          </Stack>
          <Stack
            gap="xs"
            pos="sticky"
            bottom={0}
            bg="var(--surface)"
            mt="md"
            py="sm"
            mb={-12}
            style={{ zIndex: 2, borderTop: "1px solid var(--line)" }}
          >
            {error !== undefined && (
              <Text role="alert" size="sm" fw={550} c="var(--bad-ink)">
                {messageOf(error)}
              </Text>
            )}
            {bank.editable ? (
              <Group gap="xs">
                <Button onClick={() => submit(true)} loading={saving.isPending} aria-keyshortcuts="Control+Enter">
                  {t("Save and add another")}
                </Button>
                <Button variant="default" onClick={() => submit(false)} aria-keyshortcuts="Control+S">
                  {t("Save")}
                </Button>
                <Text size="xs" c="dimmed" ms="auto">
                  {t("Ctrl+Enter saves and starts the next")}
                </Text>
              </Group>
            ) : (
              <Text size="sm" c="dimmed">
                {t("You can look at this item and try it, but not save changes.")}
              </Text>
            )}
          </Stack>
        </Paper>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 5 }}>
        <Stack gap="lg">
          <Preview
            key={JSON.stringify([trial.content, preview?.prompt])}
            content={trial.content}
            prompt={preview?.prompt}
          />
          <Similar bankId={bank.id} itemId={itemId} content={trial.content} />
          {calibrated}
          {preview && (
            <ParametersPanel
              set={draft.parameters ?? {}}
              assumed={preview.curve}
              onChange={(parameters) => change({ parameters })}
            />
          )}
        </Stack>
      </Grid.Col>
    </Grid>
  );
}
