import { Button, Grid, Group, Input, Paper, SegmentedControl, Stack, Text } from "@mantine/core";
import { useDebouncedValue, useHotkeys } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useMemo, useRef, useState } from "react";
import { ApiError, hasCode, messageOf } from "@/api/client";
import { api, queryClient } from "@/api/queries";
import type { ItemContent, ItemDraft } from "@/api/schema";
import { t } from "@/i18n";
import { steadyRows } from "@/ui/listing";
import { RichTextInput } from "@/ui/RichTextInput";
import { LinksInput } from "./LinksInput";
import { ParametersPanel } from "./ParametersPanel";
import { Preview } from "./Preview";
import { editorOf } from "./types";
import type { AnyBody } from "./types/editor";
import { typeNames } from "./words";

interface Props {
  bank: { id: number; editable: boolean };
  draft: ItemDraft;
  onChange(draft: ItemDraft): void;
  save(another: boolean): Promise<void>;
  /** Shown above the teacher's own values. */
  calibrated?: ReactNode;
}

export function ItemForm({ bank, draft, onChange, save, calibrated }: Props) {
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
    write({ type, body: started === content.body ? started : (bodies.current[type] ?? started) });
  }

  const live = useMemo(() => ({ content, parameters: draft.parameters }), [content, draft.parameters]);
  const [trial] = useDebouncedValue(live, 150);
  const preview = api.useQuery("post", "/api/v1/item-preview", { body: trial }, { ...steadyRows, gcTime: 0 }).data;
  const faulty = error instanceof ApiError ? error.field : undefined;
  return (
    <Grid gap="lg">
      <Grid.Col span={{ base: 12, md: 7 }}>
        <Paper p="md">
          <Stack>
            <SegmentedControl
              aria-label={t("Type")}
              value={content.type}
              onChange={setType}
              data={Object.entries(typeNames).map(([value, label]) => ({ value, label }))}
            />
            <Input.Wrapper label={t("Question")} labelElement="div">
              <RichTextInput
                label={t("Question")}
                value={content.stem}
                onChange={(stem) => write({ stem })}
                autoFocus={content.stem === ""}
                invalid={faulty === "content.stem"}
              />
            </Input.Wrapper>
            {editorOf(content.type).render({ body: content.body, onChange: (body) => write({ body }) })}
            <LinksInput bankId={bank.id} draft={draft} onChange={change} invalid={faulty === "links"} />
            <Input.Wrapper
              label={t("Feedback")}
              labelElement="div"
              description={t("Optional. Shown in practice, after the answer.")}
            >
              <RichTextInput
                label={t("Feedback")}
                value={content.feedback ?? ""}
                onChange={(feedback) => write({ feedback })}
              />
            </Input.Wrapper>
          </Stack>
          <Stack gap="xs" pos="sticky" bottom={0} bg="var(--surface)" pt="md" pb="xs" style={{ zIndex: 2 }}>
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
          <Preview key={JSON.stringify(trial.content)} content={trial.content} prompt={preview?.prompt} />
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
