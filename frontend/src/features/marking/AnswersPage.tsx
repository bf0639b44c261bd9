import { Button, Grid, Group, NavLink, NumberInput, Paper, Stack, Switch, Text, Textarea } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { IconChecks } from "@tabler/icons-react";
import { useParams, useSearch } from "@tanstack/react-router";
import { type FormEvent, useState } from "react";
import { api, byId } from "@/api/queries";
import type { MarkingWork } from "@/api/schema";
import { MarkingCard } from "@/features/rubrics/MarkingCard";
import { t } from "@/i18n";
import { Html, plainText } from "@/question/Html";
import { Pager, SearchBox } from "@/ui/List";
import { ButtonLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Page, Section } from "@/ui/Page";
import { Empty, Failure, Waiting } from "@/ui/Status";
import { useDraft } from "@/ui/useDraft";
import { scoreText, Work } from "./Work";

const keyOf = (work: MarkingWork) => `${work.attempt_id}:${work.position}`;

/** Goes through a class's essays and recordings, item by item. */
export function AnswersPage() {
  const { assignmentId } = useParams({ from: "/app/assignments/$assignmentId/marking" });
  const { item } = useSearch({ from: "/app/assignments/$assignmentId/marking" });
  const [anonymous, setAnonymous] = useLocalStorage({
    key: "marking-anonymous",
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  const listing = useListing(40);
  const queue = api.useQuery(
    "get",
    "/api/v1/assignments/{id}/marking",
    { params: { path: { id: assignmentId }, query: { ...listing.query, item_id: item, anonymous } } },
    steadyRows,
  );
  const [picked, setPicked] = useState<string>();
  const before = (listing.query.page - 1) * listing.query.per_page;
  const rows = (queue.data?.rows ?? []).map((work, place) =>
    anonymous || !work.student_name
      ? { ...work, student_name: t("Answer {{number}}", { number: before + place + 1 }) }
      : work,
  );
  const current = rows.find((work) => keyOf(work) === picked) ?? rows.find(({ mark }) => !mark) ?? rows[0];
  const step = (by: number) => current && setPicked(keyOf(rows[rows.indexOf(current) + by] ?? current));
  return (
    <Page
      title={t("Marking")}
      back={{ label: t("Results"), link: { to: "/assignments/$assignmentId", params: { assignmentId } } }}
      actions={
        <>
          <Switch
            label={t("Hide names")}
            checked={anonymous}
            onChange={(event) => setAnonymous(event.currentTarget.checked)}
          />
          <ButtonLink to="/assignments/$assignmentId/items" params={{ assignmentId }} variant="default">
            {t("Answers by item")}
          </ButtonLink>
        </>
      }
    >
      {queue.error ? <Failure error={queue.error} /> : !queue.data && <Waiting />}
      {queue.data && (
        <Grid gap="lg">
          <Grid.Col span={{ base: 12, md: 4 }}>
            <Paper p="xs" component="nav" aria-label={t("Answers")}>
              {!anonymous && <SearchBox label={t("Students")} listing={listing} />}
              {rows.map((work, place) => (
                <div key={keyOf(work)}>
                  {work.item_id !== rows[place - 1]?.item_id && (
                    <Text size="xs" c="dimmed" fw={600} lineClamp={1} px="sm" mt="xs">
                      {plainText(work.prompt.stem)}
                    </Text>
                  )}
                  <NavLink
                    component="button"
                    py={4}
                    active={work === current}
                    aria-current={work === current}
                    label={work.student_name}
                    rightSection={<Text size="xs">{scoreText(work, t("to mark"))}</Text>}
                    onClick={() => setPicked(keyOf(work))}
                  />
                </div>
              ))}
              <Pager listing={listing} total={queue.data.total} />
            </Paper>
          </Grid.Col>
          <Grid.Col span={{ base: 12, md: 8 }}>
            {current ? (
              <MarkForm key={keyOf(current)} work={current} step={step} />
            ) : (
              <Paper>
                <Empty
                  icon={IconChecks}
                  title={t("Nothing to mark")}
                  text={t("Essays and recorded answers appear here.")}
                />
              </Paper>
            )}
          </Grid.Col>
        </Grid>
      )}
    </Page>
  );
}

function MarkForm({ work, step }: { work: MarkingWork; step(by: number): void }) {
  const { brief, mark } = work;
  const rubricId = brief?.rubric_id ?? 0;
  const { data: rubric, isLoading } = api.useQuery("get", "/api/v1/rubrics/{id}", byId(rubricId), {
    enabled: rubricId !== 0,
  });
  const draft = useDraft(`mark:${keyOf(work)}`, {
    score: mark?.score,
    comment: mark?.comment ?? "",
    picks: mark?.rubric?.picks ?? {},
  });
  const { score, comment, picks } = draft.value;
  const give = api.useMutation("put", "/api/v1/attempts/{id}/answers/{position}/mark", {
    onSuccess: () => {
      draft.reset(draft.value);
      step(1);
    },
  });
  const save = (given = score) =>
    give.mutate({
      params: { path: { id: work.attempt_id, position: work.position } },
      body: rubric
        ? { comment, rubric: { rubric_id: rubricId, version: rubric.version, picks } }
        : { comment, score: given },
    });
  function submit(event: FormEvent) {
    event.preventDefault();
    save();
  }
  if (isLoading) return <Waiting />;
  return (
    <Section
      title={work.student_name}
      hint={brief?.expected.texts && t("Expected: {{word}}", { word: brief.expected.texts.join(", ") })}
    >
      <Work work={work} />
      {brief?.guidance && (
        <Text component="div" size="sm" c="dimmed">
          <Html html={brief.guidance} />
        </Text>
      )}
      <form onSubmit={submit}>
        <Stack gap="sm">
          {rubric ? (
            <MarkingCard
              criteria={rubric.definition.criteria}
              picks={picks}
              onChange={(changed) => draft.set({ ...draft.value, picks: changed })}
              onStep={(by) => (by > 0 ? save() : step(by))}
            />
          ) : (
            <Group align="flex-end" gap="xs">
              <NumberInput
                label={t("Mark, in %")}
                autoFocus
                w={120}
                min={0}
                max={100}
                decimalScale={1}
                value={score === undefined ? "" : Math.round(score * 1000) / 10}
                onValueChange={({ floatValue }, { source }) =>
                  source !== "prop" &&
                  draft.set({ ...draft.value, score: floatValue === undefined ? undefined : floatValue / 100 })
                }
              />
              {work.answer.recording &&
                [t("Wrong"), t("Right")].map((label, given) => (
                  <Button key={label} variant="default" onClick={() => save(given)}>
                    {label}
                  </Button>
                ))}
            </Group>
          )}
          <Textarea
            label={t("Comment for the student")}
            description={t("They see it when scores are released.")}
            dir="auto"
            value={comment}
            onChange={(event) => draft.set({ ...draft.value, comment: event.currentTarget.value })}
          />
          <Button type="submit" w="fit-content" loading={give.isPending} disabled={!rubric && score === undefined}>
            {t("Save and go on")}
          </Button>
        </Stack>
      </form>
    </Section>
  );
}
