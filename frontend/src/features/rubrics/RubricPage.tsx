import { Alert, Button, Stack, Tabs } from "@mantine/core";
import { useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { useRef, useState } from "react";
import { body, client } from "@/api/client";
import { api, byId, queryClient } from "@/api/queries";
import type { Rubric, RubricDefinition, RubricDraft } from "@/api/schema";
import { t } from "@/i18n";
import { askName } from "@/ui/dialogs";
import { ButtonLink } from "@/ui/links";
import { MoreMenu } from "@/ui/MoreMenu";
import { notify } from "@/ui/notify";
import { Page, Section } from "@/ui/Page";
import { useDraft } from "@/ui/useDraft";
import { ChecksPanel } from "./ChecksPanel";
import { CriteriaTab } from "./CriteriaTab";
import type { Editing } from "./edit";
import { GradeTab } from "./GradeTab";
import classes from "./Rubrics.module.css";
import { RuleList } from "./RuleList";
import { SurfaceTab } from "./SurfaceTab";
import { marksOf, type Settings, TryPanel } from "./TryPanel";
import { UseTab } from "./UseTab";
import { useTrial } from "./useWorkbench";

/** Changes that follow each other this closely, as in a drag, are undone together. */
const oneGesture = 600;

/** Unsaved edits, which remember the version that they began from. */
function useEdits(rubric: Rubric) {
  const draft = useDraft<{ definition: RubricDefinition; version: number } | null>(`rubric:${rubric.id}`, null);
  const [earlier, setEarlier] = useState<(typeof draft.value)[]>([]);
  const changedAt = useRef(0);
  const { definition, version } = draft.value ?? rubric;
  return {
    definition,
    version,
    unsaved: draft.value !== null,
    change(changed: RubricDefinition) {
      if (Date.now() - changedAt.current > oneGesture || earlier.length === 0)
        setEarlier([...earlier.slice(-99), draft.value]);
      changedAt.current = Date.now();
      draft.set({ definition: changed, version });
    },
    undo() {
      draft.set(earlier.at(-1) ?? null);
      setEarlier(earlier.slice(0, -1));
    },
    canUndo: earlier.length > 0,
    forget() {
      draft.reset(null);
      setEarlier([]);
    },
  };
}

export function RubricPage() {
  const { rubricId = 0 } = useParams({ strict: false });
  const query = api.queryOptions("get", "/api/v1/rubrics/{id}", byId(rubricId));
  const rubric = api.useSuspenseQuery("get", "/api/v1/rubrics/{id}", byId(rubricId)).data;
  const { name, own, shared, archived, version } = rubric;
  const edits = useEdits(rubric);
  const navigate = useNavigate();
  const update = api.useMutation("put", "/api/v1/rubrics/{id}");
  const request = (changes: Partial<RubricDraft>) => ({
    ...byId(rubricId),
    body: { name, shared, archived, version, definition: rubric.definition, ...changes },
  });
  function onSaved(saved: Rubric) {
    queryClient.setQueryData(query.queryKey, saved);
    edits.forget();
    notify(
      t("Saved as version {{version}}. Columns keep their version until you accept this one.", {
        version: saved.version,
      }),
    );
  }
  const save = () =>
    update.mutate(request({ definition: edits.definition, version: edits.version }), { onSuccess: onSaved });
  const rename = () =>
    askName({
      title: t("Rename"),
      submit: t("Save"),
      initial: name,
      save: (typed) => client.PUT("/api/v1/rubrics/{id}", request({ name: typed })),
    });
  async function saveCopy(typed: string) {
    const { id } = await body(client.POST("/api/v1/rubrics", { body: { name: typed, definition: edits.definition } }));
    edits.forget();
    await navigate({ to: "/rubrics/$rubricId", params: { rubricId: id } });
  }
  const copy = () =>
    askName({ title: t("Save a copy"), submit: t("Save"), initial: t("{{name}} (copy)", { name }), save: saveCopy });
  return (
    <Page
      title={name}
      back={{ label: t("Rubrics"), link: { to: "/rubrics" } }}
      subtitle={[
        t("Version {{version}}", { version }),
        !own && rubric.owner_name,
        shared && t("Shared with colleagues"),
        edits.unsaved && t("Unsaved changes"),
      ]
        .filter(Boolean)
        .join(" · ")}
      actions={
        <>
          {edits.canUndo && (
            <Button variant="default" onClick={edits.undo}>
              {t("Undo")}
            </Button>
          )}
          {edits.unsaved ? (
            <Button loading={update.isPending} onClick={own ? save : copy}>
              {own ? t("Save") : t("Save a copy")}
            </Button>
          ) : (
            !rubric.blocked && (
              <ButtonLink to="/rubric-columns/new" search={{ rubric: rubricId }}>
                {t("Use in a class")}
              </ButtonLink>
            )
          )}
          <MoreMenu
            of={name}
            actions={[
              edits.unsaved && { label: t("Discard the changes"), onClick: edits.forget },
              own && { label: t("Rename"), onClick: rename },
              { label: t("Save a copy"), onClick: copy },
              own && {
                label: shared ? t("Stop sharing") : t("Share with colleagues"),
                onClick: () => update.mutate(request({ shared: !shared })),
              },
              own && {
                label: archived ? t("Restore") : t("Archive"),
                onClick: () => update.mutate(request({ archived: !archived })),
              },
            ]}
          />
        </>
      }
    >
      {archived && (
        <Alert color="yellow">{t("This rubric is archived. The columns that it fills go on working.")}</Alert>
      )}
      <Editor rubric={rubric} definition={edits.definition} onChange={edits.change} />
    </Page>
  );
}

const tabs = {
  criteria: t("Criteria"),
  rules: t("Rules"),
  grade: t("Grade"),
  surface: t("Surface"),
  use: t("Use and versions"),
};

function Editor({ rubric, ...editing }: Editing & { rubric: Rubric }) {
  const { definition, onChange } = editing;
  const { tab = "criteria" } = useSearch({ strict: false });
  const navigate = useNavigate();
  const [settings, setSettings] = useState<Settings>({});
  const show = (changed: Settings) => setSettings((before) => ({ ...before, ...changed }));
  const marks = marksOf(definition, settings);
  const trial = useTrial({ definition, marks });
  const rewrite = api.useMutation("post", "/api/v1/rubric-drafts/rewrite", {
    meta: { quiet: true },
    onSuccess: onChange,
  });
  const openTab = (chosen: string | null) =>
    navigate({
      to: "/rubrics/$rubricId",
      params: { rubricId: rubric.id },
      search: { tab: chosen ?? undefined },
      resetScroll: false,
    });
  return (
    <div className={classes.editor}>
      <Tabs value={tab in tabs ? tab : "criteria"} onChange={openTab} keepMounted={false}>
        <Tabs.List mb="md">
          {Object.entries(tabs).map(([value, label]) => (
            <Tabs.Tab key={value} value={value}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="criteria">
          <CriteriaTab {...editing} marks={marks} />
        </Tabs.Panel>
        <Tabs.Panel value="rules">
          <Section
            title={t("Rules")}
            hint={t("The bars show how strongly each rule applies to the marks on the sliders.")}
            actions={
              <Button
                size="xs"
                variant="default"
                loading={rewrite.isPending}
                onClick={() => rewrite.mutate({ body: definition })}
              >
                {t("Start again from the weights")}
              </Button>
            }
          >
            <RuleList {...editing} strengths={trial.data?.explanation.strengths} />
          </Section>
        </Tabs.Panel>
        <Tabs.Panel value="grade">
          <GradeTab {...editing} />
        </Tabs.Panel>
        <Tabs.Panel value="surface">
          <SurfaceTab definition={definition} marks={marks} onShow={show} />
        </Tabs.Panel>
        <Tabs.Panel value="use">
          <UseTab rubric={rubric} onRestore={onChange} />
        </Tabs.Panel>
      </Tabs>
      <Stack className={classes.side}>
        <ChecksPanel {...editing} onShow={show} />
        <TryPanel definition={definition} marks={marks} trial={trial} onSet={show} />
      </Stack>
    </div>
  );
}
