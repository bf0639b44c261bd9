import { Button, Fieldset, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { api, byId } from "@/api/queries";
import type { DeliveryLateAnswer, DeliveryMonitor, ItemAnswer } from "@/api/schema";
import { dateTime, t } from "@/i18n";
import { Question } from "@/question/Question";
import { Pager } from "@/ui/List";
import { pageOf, useListing } from "@/ui/listing";
import { Section } from "@/ui/Page";
import { useZone } from "./WindowInput";

export function LateAnswers({ monitor: { late, can_manage, released } }: { monitor: DeliveryMonitor }) {
  const listing = useListing(5);
  return (
    <Section
      title={t("Late answers")}
      hint={t("These reached the server after the deadline, a pause or a close. They count only if you accept them.")}
    >
      {released.keys && (
        <Text size="sm" fw={600}>
          {t("The keys are out, so look at when each answer arrived.")}
        </Text>
      )}
      {pageOf(late, listing, () => "").rows.map((answer) => (
        <Late key={`${answer.attempt_id}:${answer.position}`} late={answer} decidable={can_manage} />
      ))}
      <Pager listing={listing} total={late.length} />
    </Section>
  );
}

function Late({ late, decidable }: { late: DeliveryLateAnswer; decidable: boolean }) {
  const zone = useZone();
  const decide = api.useMutation("post", "/api/v1/attempts/{id}/late-answers");
  const { position, sequence } = late;
  const send = (accept: boolean) => () =>
    decide.mutate({ ...byId(late.attempt_id), body: { position, sequence, accept } });
  const title = t("{{name}}, question {{number}}", { name: late.student_name, number: late.number });
  const shown = (legend: string, answer: ItemAnswer) => (
    <Fieldset legend={legend} disabled fz={13}>
      <Question prompt={late.prompt} answer={answer} />
    </Fieldset>
  );
  return (
    <Stack gap="xs" role="group" aria-label={title} pt="sm" style={{ borderTop: "1px solid var(--line)" }}>
      <Group gap="xs">
        <Text fw={600}>{title}</Text>
        <Text size="sm" c="dimmed" flex={1}>
          {[
            t("Arrived {{time}}", { time: dateTime(late.arrived_at, zone) }),
            late.finished_at && t("the attempt ended {{time}}", { time: dateTime(late.finished_at, zone) }),
          ]
            .filter(Boolean)
            .join("; ")}
        </Text>
        {decidable && (
          <>
            <Button size="xs" variant="default" disabled={decide.isPending} onClick={send(false)}>
              {t("Decline")}
            </Button>
            <Button size="xs" disabled={decide.isPending} onClick={send(true)}>
              {t("Accept")}
            </Button>
          </>
        )}
      </Group>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {shown(t("The late answer"), late.answer)}
        {late.replaces && shown(t("The answer that it would replace"), late.replaces)}
      </SimpleGrid>
    </Stack>
  );
}
