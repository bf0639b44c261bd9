import { Button, Text } from "@mantine/core";
import { api } from "@/api/queries";
import { dateTime, decimal, percent, t } from "@/i18n";
import { Figures } from "@/ui/Figures";
import { JobProgress } from "@/ui/JobProgress";
import { Section } from "@/ui/Page";

export function LearningTab() {
  const { report, learnt_at, learning, job_id } = api.useSuspenseQuery(
    "get",
    "/api/v1/suggester",
    {},
    { refetchInterval: ({ state }) => state.data?.learning === true && 1000 },
  ).data;
  const learn = api.useMutation("post", "/api/v1/suggester/learning");
  return (
    <>
      <Section
        title={t("What Ogive has learnt in this school")}
        hint={
          learnt_at
            ? t("Last on {{date}}. It learns again after each new corpus and, at most hourly, after an exercise.", {
                date: dateTime(learnt_at),
              })
            : t("Nothing yet. English suggestions come from the built-in dictionary, which works without it.")
        }
        actions={
          <Button variant="default" disabled={learning} loading={learn.isPending} onClick={() => learn.mutate({})}>
            {learning ? t("Learning…") : t("Learn now")}
          </Button>
        }
      >
        {job_id !== undefined && <JobProgress jobId={job_id} label={t("Learning…")} />}
        <Figures
          figures={[
            { label: t("Gaps in items"), value: decimal(report.options) },
            { label: t("Learners’ errors"), value: decimal(report.errors) },
            { label: t("Wrong answers"), value: decimal(report.answers) },
            { label: t("Teachers’ choices"), value: decimal(report.reviews) },
            { label: t("Sentences"), value: decimal(report.sentences) },
          ]}
        />
      </Section>
      <Section
        title={t("How good the suggestions are")}
        hint={t(
          "How often the first three include a real distractor or error, on gaps that were kept out of learning.",
        )}
      >
        {report.held_out === 0 ? (
          <Text size="sm">{t("This is measured once the school has 200 gaps or errors.")}</Text>
        ) : (
          <Figures
            figures={[
              { label: t("Before learning"), value: percent(report.fresh) },
              { label: t("After learning"), value: percent(report.learnt) },
              report.with_recurrent !== undefined && {
                label: t("With the recurrent model"),
                value: percent(report.with_recurrent),
                note:
                  report.with_recurrent > report.learnt
                    ? t("It helps, so it is used.")
                    : t("It adds nothing here, so it is not used."),
              },
              { label: t("Gaps tried"), value: decimal(report.held_out) },
            ]}
          />
        )}
      </Section>
    </>
  );
}
