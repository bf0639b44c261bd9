import { Button, FileButton, Group, Input, NumberInput, SegmentedControl, Select, Text, Textarea } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { body, client, messageOf } from "@/api/client";
import { api } from "@/api/queries";
import type { ExerciseRule } from "@/api/schema";
import { plural, t } from "@/i18n";
import { steadyRows } from "@/ui/listing";
import { Page, Section } from "@/ui/Page";
import { Waiting } from "@/ui/Status";
import { useDraft } from "@/ui/useDraft";
import { FormatInput, OtherLanguageNote } from "./parts";
import { WordPicker } from "./WordPicker";
import { backToExercises, encodeFiles, type Format, rules } from "./words";

interface Plan {
  text: string;
  format: Format;
  passage: boolean;
  rule: ExerciseRule;
}

const blank: Plan = { text: "", format: "choice", passage: false, rule: { by: "mixed" } };
const maxGaps = 100;

export function NewExercisePage() {
  const navigate = useNavigate();
  // clicked is the gaps once the teacher has changed what the rule chose.
  const { value, set, reset } = useDraft<{ plan: Plan; clicked?: number[] }>("exercise:new", { plan: blank });
  const { plan, clicked } = value;
  const [editing, setEditing] = useState(plan.text === "");
  const [asked] = useDebouncedValue(plan, 150);
  const outline = api.useQuery(
    "post",
    "/api/v1/exercise-outline",
    { body: asked },
    { ...steadyRows, enabled: asked.text.trim() !== "", staleTime: Infinity },
  );
  const current = asked === plan && !outline.isPlaceholderData && outline.data;
  const gaps = clicked ?? outline.data?.gaps ?? [];
  const setText = (text: string) => set({ plan: { ...plan, text } });
  const setRule = (rule: ExerciseRule) => set({ plan: { ...plan, rule: { ...plan.rule, ...rule } } });
  const open = useMutation({
    mutationFn: async (files: File[]) =>
      body(client.POST("/api/v1/text-extraction", { body: { files: await encodeFiles(files) } })),
    onSuccess: ({ text }) => {
      setText(text);
      setEditing(false);
    },
  });
  const create = api.useMutation("post", "/api/v1/exercises", {
    onSuccess: async ({ id }) => {
      await navigate({ to: "/gap-fill/exercises/$exerciseId", params: { exerciseId: id } });
      reset({ plan: blank });
    },
  });
  const english = outline.data?.english ?? true;
  return (
    <Page title={t("New exercise")} back={backToExercises}>
      {editing || outline.error ? (
        <Section
          title={t("Your text")}
          actions={
            <FileButton multiple onChange={open.mutate} inputProps={{ "aria-label": t("File") }}>
              {(props) => (
                <Button {...props} variant="default" loading={open.isPending}>
                  {t("Open a .txt or .docx file")}
                </Button>
              )}
            </FileButton>
          }
        >
          <Textarea
            aria-label={t("Text")}
            placeholder={t("Paste an article or a story here")}
            dir="auto"
            autoFocus
            rows={12}
            value={plan.text}
            error={plan.text !== "" && outline.error && messageOf(outline.error)}
            onChange={(event) => setText(event.currentTarget.value)}
            onPaste={() => plan.text === "" && setTimeout(() => setEditing(false))}
          />
          <Group justify="flex-end">
            <Button disabled={plan.text.trim() === ""} onClick={() => setEditing(false)}>
              {t("Choose the gaps")}
            </Button>
          </Group>
        </Section>
      ) : (
        <>
          <Section
            title={t("Gaps")}
            hint={t("Ogive has chosen some. Click any word to add or remove a gap.")}
            actions={
              <Button variant="default" onClick={() => setEditing(true)}>
                {t("Edit the text")}
              </Button>
            }
          >
            <Group align="flex-start">
              <Select
                label={t("Choose")}
                allowDeselect={false}
                data={rules.map(({ value, label, needsEnglish }) => ({
                  value,
                  label,
                  disabled: needsEnglish && !english,
                }))}
                value={plan.rule.by}
                onChange={(by) => by && setRule({ by })}
              />
              {plan.rule.by === "nth" && (
                <NumberInput
                  label={t("One word in")}
                  w={110}
                  min={2}
                  max={100}
                  allowDecimal={false}
                  value={plan.rule.every ?? 7}
                  onChange={(every) => setRule({ every: Math.min(Number(every), 100) })}
                />
              )}
              <NumberInput
                label={t("At most")}
                w={110}
                min={1}
                max={maxGaps}
                allowDecimal={false}
                allowNegative={false}
                placeholder={t("Automatic")}
                value={plan.rule.count || ""}
                onChange={(count) => setRule({ count: Math.min(Number(count), maxGaps) })}
              />
              {plan.rule.by === "list" && (
                <Textarea
                  label={t("Words")}
                  flex={1}
                  miw={200}
                  dir="auto"
                  autosize
                  maxRows={4}
                  value={plan.rule.list ?? ""}
                  onChange={(event) => setRule({ list: event.currentTarget.value })}
                />
              )}
            </Group>
            {!english && <OtherLanguageNote />}
            {outline.data ? (
              <WordPicker outline={outline.data} gaps={gaps} onChange={(changed) => set({ plan, clicked: changed })} />
            ) : (
              <Waiting />
            )}
          </Section>
          <Section title={t("Items")}>
            <Group align="flex-end" gap="lg">
              <FormatInput value={plan.format} onChange={(format) => set({ clicked, plan: { ...plan, format } })} />
              <Input.Wrapper label={t("Students see")} labelElement="div">
                <div>
                  <SegmentedControl
                    aria-label={t("Students see")}
                    data={[
                      { value: "single", label: t("One sentence at a time") },
                      { value: "passage", label: t("The whole text") },
                    ]}
                    value={plan.passage ? "passage" : "single"}
                    onChange={(layout) => set({ clicked, plan: { ...plan, passage: layout === "passage" } })}
                  />
                </div>
              </Input.Wrapper>
              <Button
                ms="auto"
                disabled={!current || gaps.length === 0 || gaps.length > maxGaps}
                loading={create.isPending}
                onClick={() => create.mutate({ body: { ...plan, gaps } })}
              >
                {plural(gaps.length, "Review {{count}} gap", "Review {{count}} gaps")}
              </Button>
            </Group>
            {gaps.length > maxGaps && (
              <Text role="alert" size="sm" c="var(--bad-ink)">
                {t("Make between 1 and {{limit}} gaps.", { limit: maxGaps })}
              </Text>
            )}
          </Section>
        </>
      )}
    </Page>
  );
}
