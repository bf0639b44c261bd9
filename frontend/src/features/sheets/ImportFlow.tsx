import { Alert, Button, Group, Loader, Paper, Progress, Stack, Text } from "@mantine/core";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { ApiError, messageOf } from "@/api/client";
import { queryClient } from "@/api/queries";
import type { ImporterChoices, ImporterImport } from "@/api/schema";
import { withReason } from "@/features/gradebook/askReason";
import { date, plural, say, t } from "@/i18n";
import { confirm } from "@/ui/dialogs";
import { FileChooser } from "@/ui/FileChooser";
import { JobProgress } from "@/ui/JobProgress";
import { notify, notifyError } from "@/ui/notify";
import { Section } from "@/ui/Page";
import { type ChosenFile, readChosen } from "@/ui/upload";
import { ChangesStep, ProblemsStep } from "./ChangesStep";
import { PagedTable } from "./PagedTable";
import { PeopleStep } from "./PeopleStep";
import { SheetStep } from "./SheetStep";
import classes from "./Sheets.module.css";
import { destination, effects, maxMegabytes } from "./upload";
import { QuestionsStep, WordsStep } from "./WordsStep";

interface Props {
  /** Without a term, the file lists people. */
  termId?: number;
  hint: string;
  /** The names of the columns that marks may go into. */
  existing?: string[];
  /** The link to what was imported. */
  onward: ReactNode;
}

export function ImportFlow({ termId, hint, existing = [], onward }: Props) {
  const [chosen, setChosen] = useState<ChosenFile>();
  const [result, setResult] = useState<ImporterImport>();
  async function take(file: File) {
    setResult(undefined);
    await readChosen(file, maxMegabytes).then(setChosen, notifyError);
  }
  if (chosen) {
    const leave = (done?: ImporterImport) => {
      setChosen(undefined);
      setResult(done);
    };
    return <Review key={chosen.chosenAt} termId={termId} chosen={chosen} existing={existing} onLeave={leave} />;
  }
  if (result?.state === "pending" && result.job_id) {
    return (
      <Paper p="md">
        <JobProgress
          jobId={result.job_id}
          label={t("Importing")}
          onEnd={({ state, error }) => {
            setResult(state === "done" ? { ...result, state } : undefined);
            if (error) notifyError(new ApiError(say(error), "conflict"));
          }}
        />
      </Paper>
    );
  }
  return (
    <>
      {result && (
        <Alert role="status" title={t("Imported")}>
          <Group justify="space-between">
            {effects(result.summary, Boolean(termId)).join(", ")}
            {onward}
          </Group>
        </Alert>
      )}
      <FileChooser hint={hint} onFile={(file) => take(file).catch(notifyError)} />
      <PastImports termId={termId} onUndone={() => setResult(undefined)} />
    </>
  );
}

function Review({
  termId,
  chosen,
  existing,
  onLeave,
}: {
  termId?: number;
  chosen: ChosenFile;
  existing: string[];
  onLeave(done?: ImporterImport): void;
}) {
  const [choices, setChoices] = useState<ImporterChoices>({});
  const upload = { file: chosen.file, file_name: chosen.file_name, choices };
  const {
    data: preview,
    error,
    isFetching,
    refetch,
  } = useQuery({
    queryKey: ["import-preview", chosen.chosenAt, choices],
    queryFn: ({ signal }) => destination(termId).preview(upload, signal),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const commit = useMutation({
    meta: { quiet: true },
    mutationFn: (fingerprint: string) =>
      withReason((reason) => destination(termId).commit({ ...upload, fingerprint, reason })),
    onSuccess: (done) => {
      if (!done) return;
      onLeave(done);
      void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "import-preview" });
    },
    onError: (failure) => {
      notifyError(failure);
      void refetch();
    },
  });
  const cancel = (
    <Button variant="default" onClick={() => onLeave()}>
      {error ? t("Choose another file") : t("Cancel")}
    </Button>
  );
  if (!preview) {
    return (
      <Paper p="md">
        <Stack gap="xs">
          <Group justify="space-between" wrap="nowrap">
            <Text role={error ? "alert" : "status"} c={error ? "var(--bad-ink)" : undefined}>
              {error ? `${chosen.file_name}: ${messageOf(error)}` : t("Reading {{name}}…", { name: chosen.file_name })}
            </Text>
            <div>{cancel}</div>
          </Group>
          {!error && <Progress value={100} animated aria-label={t("Reading")} />}
        </Stack>
      </Paper>
    );
  }
  const ofMarks = Boolean(termId);
  const step = {
    preview,
    choices,
    ofMarks,
    choose: (change: ImporterChoices) => setChoices((last) => ({ ...last, ...change })),
  };
  const does = effects(preview.summary, ofMarks);
  const unanswered = preview.questions.filter(({ answered }) => !answered).length;
  return (
    <>
      {preview.people.length === 0 && (
        <Alert color="yellow">
          {t("No table was found here. Choose the sheet, the header row and the column of names.")}
        </Alert>
      )}
      <SheetStep {...step} existing={existing} />
      <QuestionsStep {...step} />
      <WordsStep {...step} />
      <PeopleStep {...step} />
      <ProblemsStep {...step} />
      <ChangesStep {...step} />
      <Paper p="sm" className={classes.footer}>
        <Group justify="space-between">
          <div role="status" style={{ flex: 1 }}>
            <Text size="sm" fw={600}>
              {does.join(", ") || t("This file changes nothing.")}
            </Text>
            <Text size="sm" c={preview.open + unanswered > 0 ? "var(--bad-ink)" : "dimmed"}>
              {preview.open > 0
                ? plural(
                    preview.open,
                    "{{count}} thing on this page needs your confirmation.",
                    "{{count}} things on this page need your confirmation.",
                  )
                : unanswered > 0
                  ? plural(
                      unanswered,
                      "{{count}} doubtful cell will be left out.",
                      "{{count}} doubtful cells will be left out.",
                    )
                  : t("Nothing is stored until you import, and you can undo it.")}
            </Text>
          </div>
          <Group gap="xs">
            {isFetching && <Loader size="xs" />}
            {cancel}
            <Button
              disabled={isFetching || preview.open > 0 || does.length === 0}
              loading={commit.isPending}
              onClick={() => commit.mutate(preview.fingerprint)}
            >
              {t("Import")}
            </Button>
          </Group>
        </Group>
      </Paper>
    </>
  );
}

function PastImports({ termId, onUndone }: { termId?: number; onUndone(): void }) {
  const imports = useQuery({ queryKey: ["imports", termId], queryFn: destination(termId).list }).data ?? [];
  const undo = useMutation({
    mutationFn: (id: number) => withReason((reason) => destination(termId).undo(id, reason)),
    onSuccess: (done) => {
      if (!done) return;
      onUndone();
      const kept = done.kept + done.kept_accounts;
      notify(
        kept
          ? plural(
              kept,
              "Undone, except for {{count}} mark or account in use since.",
              "Undone, except for {{count}} marks or accounts in use since.",
            )
          : t("Undone."),
      );
    },
  });
  if (imports.length === 0) return null;
  const ask = ({ id, file_name: name }: ImporterImport) =>
    confirm({
      title: t("Undo the import of {{name}}?", { name }),
      text: t("What it added and changed goes back. Whatever has been edited or used since stays."),
      submit: t("Undo the import"),
      onConfirm: () => undo.mutate(id),
    });
  return (
    <Section title={t("Earlier imports")}>
      <PagedTable
        head={[t("File"), t("When"), t("Who"), t("What it did"), t("Undo")]}
        rows={imports}
        cells={(past) => [
          past.file_name,
          date(past.created_at),
          past.actor_name,
          effects(past.summary, Boolean(termId)).join(", "),
          past.state === "undone" ? (
            t("Undone")
          ) : (
            <Button
              key="undo"
              size="compact-sm"
              variant="default"
              loading={undo.isPending && undo.variables === past.id}
              onClick={() => ask(past)}
            >
              {t("Undo")}
            </Button>
          ),
        ]}
      />
    </Section>
  );
}
