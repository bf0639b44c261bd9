import { Button, List, Table, Text } from "@mantine/core";
import { useState } from "react";
import { api, byId } from "@/api/queries";
import type { BlueprintDraft, SimulationTrial } from "@/api/schema";
import { reliabilityWords } from "@/features/ability/scale";
import { decimal, percent, say, t } from "@/i18n";
import { Figures } from "@/ui/Figures";
import { JobProgress } from "@/ui/JobProgress";
import { TextLink } from "@/ui/links";
import { Section } from "@/ui/Page";

/** Tries a test on simulated students. A change of settings puts the result away. */
export function Trial({ draft, ready }: { draft: BlueprintDraft; ready: boolean }) {
  const start = api.useMutation("post", "/api/v1/test-trials", { meta: { quiet: true } });
  const [ended, setEnded] = useState({ id: 0, done: false });
  const rulesOf = (tried?: BlueprintDraft) => JSON.stringify([tried?.kind, tried?.settings]);
  const jobId = rulesOf(start.variables?.body) === rulesOf(draft) ? start.data?.id : undefined;
  const over = ended.id === jobId;
  const trial = api.useQuery("get", "/api/v1/test-trials/{id}", byId(jobId ?? 0), { enabled: over && ended.done }).data;
  return (
    <Section title={t("Try it first")} hint={t("Simulated students take the test. Nothing is stored.")}>
      {jobId && (
        <JobProgress
          jobId={jobId}
          label={t("Starting the trial")}
          onEnd={({ id, state }) => setEnded({ id, done: state === "done" })}
        />
      )}
      {trial && <Outcome trial={trial} bankId={draft.bank_id} />}
      {(!jobId || (over && !ended.done)) && (
        <Button
          variant="default"
          disabled={!ready}
          loading={start.isPending}
          onClick={() => start.mutate({ body: draft })}
        >
          {t("Try it on simulated students")}
        </Button>
      )}
    </Section>
  );
}

function Outcome({ trial, bankId }: { trial: SimulationTrial; bankId: number }) {
  const { ability, diagnosis, advice, shortest, longest } = trial;
  return (
    <>
      <Figures
        figures={[
          {
            label: t("Questions"),
            value: decimal(trial.mean_length, 0),
            note:
              shortest === longest ? t("for everyone") : t("from {{shortest}} to {{longest}}", { shortest, longest }),
          },
          ability && { label: t("Margin of a score"), value: `± ${ability.margin}` },
          ability && {
            label: t("Reliability"),
            value: decimal(ability.reliability),
            note: reliabilityWords(ability.reliability),
          },
          ability && { label: t("Most shown item"), value: percent(ability.max_exposure), note: t("of students") },
          ability?.right_verdicts !== undefined && {
            label: t("Pass or fail is right"),
            value: percent(ability.right_verdicts),
          },
          diagnosis && {
            label: t("Concepts judged rightly"),
            value: percent(diagnosis.right),
            note: t("{{wrong}} wrongly, {{open}} undecided", {
              wrong: percent(diagnosis.wrong),
              open: percent(diagnosis.open),
            }),
          },
        ]}
      />
      {ability && (
        <Table
          fz="xs"
          verticalSpacing={2}
          horizontalSpacing={2}
          aria-label={t("Margin by ability")}
          data={{
            head: [t("Weakest"), t("Weak"), t("Middle"), t("Strong"), t("Strongest")],
            body: [ability.margins.map((margin) => `± ${margin}`)],
          }}
        />
      )}
      {advice.length === 0 ? (
        <Text size="sm">{t("The bank has the items that this test needs.")}</Text>
      ) : (
        <List size="sm" spacing={4}>
          {advice.map(({ message, node_id }) => (
            <List.Item key={`${node_id} ${message.template}`}>
              {node_id ? (
                <TextLink to="/banks/$bankId/items" params={{ bankId }} search={{ node: node_id }} target="_blank">
                  {say(message)}
                </TextLink>
              ) : (
                say(message)
              )}
            </List.Item>
          ))}
        </List>
      )}
    </>
  );
}
