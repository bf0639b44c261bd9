import { Group, Stack, Text } from "@mantine/core";
import { api, byId } from "@/api/queries";
import { t } from "@/i18n";
import { Html } from "@/question/Html";
import { Question } from "@/question/Question";
import { Pager } from "@/ui/List";
import { pageOf, useListing } from "@/ui/listing";
import { Section } from "@/ui/Page";
import { outOf } from "./Points";
import { ScoreTag } from "./ScoreTag";

/** Each answer beside its key and feedback. */
export function Keys({ attemptId }: { attemptId: number }) {
  const steps = api.useSuspenseQuery("get", "/api/v1/attempts/{id}/steps", byId(attemptId)).data;
  const listing = useListing(30);
  const numbered = steps.map((step, place) => ({ step, title: t("Question {{number}}", { number: place + 1 }) }));
  return (
    <Section title={t("Answers and keys")}>
      {pageOf(numbered, listing, () => "").rows.map(({ step, title }) => {
        const { verdict, points, section } = step;
        return (
          <Stack
            key={title}
            gap="xs"
            pt="sm"
            role="group"
            aria-label={title}
            style={{ borderTop: "1px solid var(--line)" }}
          >
            <Group gap="xs">
              <Text fw={650} size="sm">
                {title}
              </Text>
              <ScoreTag step={step} />
              <Text size="xs" c="dimmed">
                {[
                  section,
                  points &&
                    !verdict.unscored &&
                    t("Points: {{points}}", { points: outOf(verdict.score * points, points) }),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </Text>
            </Group>
            <Stack gap="xs" fz={14} maw={720}>
              <Question prompt={step.prompt} verdict={verdict} />
              {[...new Set([...(verdict.comments ?? []), verdict.feedback])].map(
                (html) => html && <Html key={html} html={html} />,
              )}
            </Stack>
          </Stack>
        );
      })}
      <Pager listing={listing} total={steps.length} />
    </Section>
  );
}
