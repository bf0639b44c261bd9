import { Paper, Stack, Text } from "@mantine/core";
import { api, byId } from "@/api/queries";
import type { MarkingWork } from "@/api/schema";
import { percent, t } from "@/i18n";
import { Html } from "@/question/Html";
import { Section } from "@/ui/Page";

export function scoreText({ dropped, mark, score }: MarkingWork, waiting: string): string {
  if (dropped) return t("Dropped");
  return mark ? percent(score) : waiting;
}

/** A question with what the student wrote or said. */
export function Work({ work: { prompt, answer, attempt_id, position } }: { work: MarkingWork }) {
  return (
    <Stack gap="xs">
      <Html html={prompt.stem} />
      {answer.recording ? (
        // biome-ignore lint/a11y/useMediaCaption: it is here because it could not be transcribed.
        <audio
          controls
          src={`/api/v1/attempts/${attempt_id}/answers/${position}/recording`}
          aria-label={t("The student’s answer")}
        />
      ) : (
        <Paper p="sm" bg="var(--page)" dir="auto" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
          {answer.skipped ? t("Answered on paper.") : answer.text}
        </Paper>
      )}
    </Stack>
  );
}

export function HandMarked({ attemptId }: { attemptId: number }) {
  const answers = api.useQuery("get", "/api/v1/attempts/{id}/marking", byId(attemptId)).data;
  if (!answers?.length) return null;
  return (
    <Section title={t("Marked by the teacher")}>
      {answers.map((work) => (
        <div key={work.position}>
          <Work work={work} />
          <Text fw={600} mt={4}>
            {scoreText(work, t("Not marked yet"))}
          </Text>
          <Text size="sm" dir="auto" style={{ whiteSpace: "pre-wrap" }}>
            {work.mark?.comment}
          </Text>
        </div>
      ))}
    </Section>
  );
}
