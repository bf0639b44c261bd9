import { Grid, Group, Progress, Stack, Text } from "@mantine/core";
import { useParams } from "@tanstack/react-router";
import { api } from "@/api/queries";
import type { ItemMultiChoiceBody, RegradeAnswers, RegradeEntry } from "@/api/schema";
import { Tag } from "@/features/results/standing";
import { dateTime, plural, t } from "@/i18n";
import { Html } from "@/question/Html";
import { Question } from "@/question/Question";
import { Page, Section } from "@/ui/Page";
import { RepairForm } from "./RepairForm";
import { TypedGroups } from "./TypedGroups";
import { remedyDone } from "./words";

/** How a class answered one item, and what can be done about its key. */
export function RepairPage() {
  const { assignmentId, itemId } = useParams({ from: "/app/assignments/$assignmentId/items/$itemId" });
  const path = { params: { path: { id: assignmentId, item_id: itemId } } };
  const item = api.useSuspenseQuery("get", "/api/v1/assignments/{id}/items/{item_id}", path).data;
  return (
    <Page
      title={t("Check an item")}
      back={{ label: t("Answers by item"), link: { to: "/assignments/$assignmentId/items", params: { assignmentId } } }}
      subtitle={
        <Group gap="xs">
          {plural(item.answers, "{{count}} answer", "{{count}} answers")}
          {item.skipped > 0 && ` · ${t("{{count}} blank or kept on paper", { count: item.skipped })}`}
          {item.history.length > 0 && <Tag tone="unsure">{remedyDone[item.remedy]}</Tag>}
        </Group>
      }
    >
      <Grid gap="lg">
        <Grid.Col span={{ base: 12, md: 6 }}>
          <Stack gap="lg">
            <Section title={t("The item and its key")}>
              {item.picked.length > 0 ? (
                <Picked item={item} />
              ) : (
                <Question prompt={item.prompt} verdict={item.verdict} />
              )}
            </Section>
            {item.groups.length > 0 && <TypedGroups item={item} path={path} />}
            {item.history.length > 0 && <History entries={item.history} />}
          </Stack>
        </Grid.Col>
        {item.can_repair && (
          <Grid.Col span={{ base: 12, md: 6 }}>
            <RepairForm key={item.history.length} item={item} path={path} />
          </Grid.Col>
        )}
      </Grid>
    </Page>
  );
}

function Picked({ item: { prompt, picked, verdict, answers, key } }: { item: RegradeAnswers }) {
  const { options } = key.body as Partial<ItemMultiChoiceBody>;
  return (
    <>
      <Html html={prompt.stem} />
      {prompt.options.map((option, place) => {
        const [count = 0, isKey] = [
          picked[place],
          verdict.key.choices?.includes(place) || options?.[place]?.credit === 1,
        ];
        return (
          <div key={option}>
            <Group gap="xs" wrap="nowrap" mb={2}>
              <Html html={option} />
              {isKey && <Tag tone="good">{t("Key")}</Tag>}
              <Text size="sm" ms="auto" style={{ whiteSpace: "nowrap" }}>
                {t("{{count}} picked it", { count })}
              </Text>
            </Group>
            <Progress.Root aria-hidden>
              <Progress.Section
                withAria={false}
                value={(100 * count) / Math.max(answers, 1)}
                color={isKey ? "brand" : "gray"}
              />
            </Progress.Root>
          </div>
        );
      })}
    </>
  );
}

function History({ entries }: { entries: RegradeEntry[] }) {
  return (
    <Section title={t("Record of repairs")}>
      {entries.map(({ id, remedy, accepted, scores, teacher_name, created_at, reason }) => (
        <div key={id}>
          <Text size="sm" fw={600}>
            {accepted ? t("Accepted “{{text}}”", { text: accepted }) : remedyDone[remedy]}
            {" · "}
            {plural(scores, "{{count}} score changed", "{{count}} scores changed")}
          </Text>
          <Text size="sm" c="dimmed" dir="auto">
            {[teacher_name, dateTime(created_at), reason].filter(Boolean).join(" · ")}
          </Text>
        </div>
      ))}
    </Section>
  );
}
