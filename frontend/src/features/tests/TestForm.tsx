import { Button, Grid, NumberInput, Select, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import type { FormEvent, ReactNode } from "react";
import { messageOf } from "@/api/client";
import { api } from "@/api/queries";
import type { BlueprintDraft, BlueprintSettings } from "@/api/schema";
import { AbilityRules } from "@/features/ability/AbilityRules";
import { PolicySelect } from "@/features/knowledge/PolicySelect";
import { t } from "@/i18n";
import { steadyRows } from "@/ui/listing";
import { Section } from "@/ui/Page";
import { ExamRules } from "./ExamRules";
import { FormEditor } from "./FormEditor";
import { FormSummary, Readiness } from "./Readiness";
import classes from "./TestForm.module.css";
import { TopicsInput } from "./TopicsInput";
import { Trial } from "./Trial";

interface Props {
  draft: BlueprintDraft;
  onChange(draft: BlueprintDraft): void;
  save(complete: BlueprintDraft): Promise<void>;
  submit: string;
  blocked?: boolean;
  /** Only a new test chooses these. */
  kindInput?: ReactNode;
  bankInput?: ReactNode;
  children?: ReactNode;
}

const longest = 500;

export function TestForm({ draft, onChange, save, submit, blocked, kindInput, bankInput, children }: Props) {
  const { settings } = draft;
  const set = (changed: Partial<BlueprintSettings>) => onChange({ ...draft, settings: { ...settings, ...changed } });
  const [settled] = useDebouncedValue(draft, 150);
  const asked = {
    ...settled,
    name: "",
    settings: { ...settled.settings, max_length: settled.settings.max_length ?? longest },
  };
  const check = api.useQuery("post", "/api/v1/test-check", { body: asked }, steadyRows);
  const practice = draft.kind === "practice";
  const fixed = draft.kind === "fixed";
  const suggested = practice ? undefined : check.data?.suggested_length || undefined;
  const saving = useMutation({ mutationFn: save, onError: () => {} });
  const complete = { ...draft, settings: { ...settings, max_length: settings.max_length ?? suggested } };
  const ready = Boolean(check.data?.ready) && settled.settings === settings && !check.isPlaceholderData;
  function onSubmit(event: FormEvent) {
    event.preventDefault();
    saving.mutate(complete);
  }
  const failure = check.error ?? saving.error;
  return (
    <form onSubmit={onSubmit}>
      <Grid gap="lg">
        <Grid.Col span={{ base: 12, md: 8 }}>
          <Stack gap="lg">
            <Section title={t("The test")}>
              <TextInput
                label={t("Name")}
                required
                withAsterisk={false}
                dir="auto"
                value={draft.name}
                onChange={(event) => onChange({ ...draft, name: event.currentTarget.value })}
              />
              {kindInput}
              {bankInput}
              {!fixed && (
                <TopicsInput
                  bankId={draft.bank_id}
                  value={settings.node_ids ?? []}
                  onChange={(node_ids) => set({ node_ids })}
                />
              )}
            </Section>
            {fixed && <FormEditor draft={draft} picks={check.data?.picked ?? []} onChange={(form) => set({ form })} />}
            {children}
            {!fixed && (
              <Section title={t("Rules")}>
                <NumberInput
                  label={t("Most questions")}
                  description={
                    settings.policy
                      ? undefined
                      : practice
                        ? t("Practice ends at mastery, or when the student stops.")
                        : t("The test stops sooner when it is sure.")
                  }
                  placeholder={
                    suggested
                      ? t("{{length}} (suggested)", { length: suggested })
                      : practice
                        ? t("No limit")
                        : undefined
                  }
                  maw={380}
                  min={1}
                  max={longest}
                  allowDecimal={false}
                  allowNegative={false}
                  value={practice && settings.max_length === longest ? "" : (settings.max_length ?? "")}
                  onChange={(length) => set({ max_length: Number(length) || undefined })}
                />
                {settings.policy && <PolicySelect value={settings.policy} onChange={(policy) => set({ policy })} />}
                {draft.kind !== "ability" && !settings.policy && (
                  <Select
                    label={t("Choose each question by")}
                    maw={380}
                    value={settings.selection ?? "information"}
                    onChange={(selection) =>
                      set({ selection: selection === "conditional" ? selection : "information" })
                    }
                    data={[
                      { value: "information", label: t("What it would reveal (shorter tests)") },
                      { value: "conditional", label: t("The conditional criterion (longer tests)") },
                    ]}
                  />
                )}
                {(check.data?.essays ?? 0) > 0 && (
                  <NumberInput
                    label={t("Essays at the end")}
                    description={t("Drawn from the {{count}} on these topics, for you to mark.", {
                      count: check.data?.essays ?? 0,
                    })}
                    maw={380}
                    min={0}
                    max={20}
                    allowDecimal={false}
                    value={settings.essays ?? 0}
                    onChange={(essays) => set({ essays: Number(essays) })}
                  />
                )}
              </Section>
            )}
            {draft.kind === "ability" && (
              <AbilityRules
                bankId={draft.bank_id}
                value={settings.ability ?? {}}
                onChange={(ability) => set({ ability })}
              />
            )}
            <ExamRules draft={draft} set={set} />
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 4 }}>
          <Stack pos="sticky" top={80} className={classes.aside}>
            {check.data &&
              (fixed ? <FormSummary readiness={check.data} /> : <Readiness readiness={check.data} draft={settled} />)}
            {failure && (
              <Text role="alert" size="sm" c="var(--bad-ink)">
                {messageOf(failure)}
              </Text>
            )}
            <Button type="submit" size="md" loading={saving.isPending} disabled={blocked || !ready}>
              {submit}
            </Button>
            {!practice && !fixed && <Trial draft={complete} ready={ready} />}
          </Stack>
        </Grid.Col>
      </Grid>
    </form>
  );
}
