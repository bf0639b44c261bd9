import { Button, Group, Input, MultiSelect, Select, SimpleGrid, Stack, TextInput } from "@mantine/core";
import { IconTable } from "@tabler/icons-react";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { useState } from "react";
import { api, byId } from "@/api/queries";
import type { GradingStudy, Job, RubricBand } from "@/api/schema";
import { termName } from "@/features/gradebook/termName";
import { t } from "@/i18n";
import { JobProgress } from "@/ui/JobProgress";
import { ButtonLink } from "@/ui/links";
import { Page, Section } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { useDraft } from "@/ui/useDraft";
import { replaced } from "./edit";
import { Lesson } from "./Lesson";
import { NumberField } from "./NumberField";
import { tidy } from "./shapes";
import { maxWords, RemoveButton } from "./WordsEditor";

interface Option {
  value: number;
  label: string;
}

export function LearnPage() {
  const { term } = useSearch({ strict: false });
  const navigate = useNavigate();
  const terms = api.useSuspenseQuery("get", "/api/v1/rubric-terms").data;
  const options = terms.map(({ id, name, class_name }) => ({ value: id, label: `${class_name} · ${termName(name)}` }));
  return (
    <Page
      title={t("Learn from past grades")}
      back={{ label: t("Rubrics"), link: { to: "/rubrics" } }}
      subtitle={t("Ogive finds the rules behind the final grades that you gave, and says how well they fit.")}
    >
      {options.length === 0 ? (
        <Empty
          icon={IconTable}
          title={t("There are no past grades yet")}
          text={t("Import last year’s marks into a class’s gradebook, with the final grade as one of its columns.")}
        >
          <ButtonLink to="/classes">{t("Go to your classes")}</ButtonLink>
        </Empty>
      ) : (
        <Select
          label={t("Gradebook")}
          placeholder={t("Choose a class and a term")}
          maw={420}
          searchable
          data={options}
          value={term ?? null}
          onChange={(id) => navigate({ to: "/rubrics/learn", search: { term: id ?? undefined }, replace: true })}
        />
      )}
      {term && <Study key={term} termId={term} others={options.filter(({ value }) => value !== term)} />}
    </Page>
  );
}

function bandsOutOf(max: number): RubricBand[] {
  return [
    { name: t("Poor"), from: 0 },
    { name: t("Average"), from: tidy(0.5 * max) },
    { name: t("Good"), from: tidy(0.7 * max) },
  ];
}

const methods = [
  { value: "wsba", label: t("Every word, with a weight (WSBA)") },
  { value: "sba", label: t("One word for each criterion (SBA)") },
] as const;

const total = { value: 0, label: t("The term’s total") };

function Study({ termId, others }: { termId: number; others: Option[] }) {
  const feeds = api.useSuspenseQuery("get", "/api/v1/terms/{id}/rubric-feeds", byId(termId)).data;
  const columns = feeds
    .filter(({ group }) => group !== "topic")
    .map(({ feed, name, max_points }) => ({ value: feed.id ?? 0, label: name, max: max_points }));
  const typed = feeds.filter(({ group }) => group === "marks");
  const last = typed.length > 1 ? typed.at(-1) : undefined;
  const { value: study, set } = useDraft<GradingStudy>(`study:${termId}`, {
    input_ids: typed
      .filter((choice) => choice !== last)
      .map(({ feed }) => feed.id ?? 0)
      .slice(0, 20),
    grade_id: last?.feed.id ?? 0,
    learning: { bands: bandsOutOf(last?.max_points ?? 100), method: "wsba" },
  });
  const { learning } = study;
  const setBands = (bands: RubricBand[]) => set({ ...study, learning: { ...learning, bands } });
  const maxOf = (id: number) => columns.find(({ value }) => value === id)?.max ?? 100;
  const setGrade = (id: number) =>
    set({
      ...study,
      grade_id: id,
      input_ids: study.input_ids.filter((input) => input !== id),
      learning: {
        ...learning,
        bands: learning.bands.map((band) => ({ ...band, from: tidy((band.from * maxOf(id)) / maxOf(study.grade_id)) })),
      },
    });
  const start = api.useMutation("post", "/api/v1/terms/{id}/rubric-lesson");
  const [ended, setEnded] = useState<Job>();
  const jobId = start.data?.id ?? 0;
  const lesson = api.useQuery("get", "/api/v1/rubric-lessons/{id}", byId(jobId), {
    enabled: ended?.id === jobId && ended.state === "done",
  }).data;
  const plain: Option[] = columns.map(({ value, label }) => ({ value, label }));
  const nextStart = tidy(((learning.bands.at(-1)?.from ?? 0) + maxOf(study.grade_id)) / 2);
  return (
    <>
      <Section title={t("What to learn from")}>
        <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl">
          <Stack gap="sm">
            <MultiSelect
              label={t("Marks")}
              searchable
              maxValues={20}
              data={plain.filter(({ value }) => value !== study.grade_id)}
              value={study.input_ids}
              onChange={(input_ids) => set({ ...study, input_ids })}
            />
            <Select
              label={t("Final grade")}
              description={t("If it is not listed, import the workbook again and keep its total.")}
              searchable
              data={[...plain, total]}
              value={study.grade_id}
              onChange={(id) => setGrade(id ?? 0)}
            />
            {others.length > 0 && (
              <MultiSelect
                label={t("More gradebooks")}
                description={t("More students give better rules. The columns must have the same names.")}
                searchable
                data={others}
                value={study.also_terms ?? []}
                onChange={(also_terms) => set({ ...study, also_terms })}
              />
            )}
            <Select
              label={t("Rules")}
              data={methods}
              value={learning.method}
              onChange={(method) => method && set({ ...study, learning: { ...learning, method } })}
            />
          </Stack>
          <Input.Wrapper
            labelElement="div"
            label={t("Bands of the final grade")}
            description={t("The lowest grade of each, out of {{max}}.", { max: maxOf(study.grade_id) })}
          >
            <Stack gap={6} mt={6}>
              {[...learning.bands.entries()].map(([place, band]) => {
                const number = place + 1;
                return (
                  <Group key={place} gap={6}>
                    <TextInput
                      w={150}
                      dir="auto"
                      aria-label={t("The name of band {{number}}", { number })}
                      value={band.name}
                      onChange={(event) =>
                        setBands(replaced(learning.bands, place, { name: event.currentTarget.value }))
                      }
                    />
                    <NumberField
                      aria-label={t("Band {{number}} starts at", { number })}
                      value={band.from}
                      onChange={(from) => setBands(replaced(learning.bands, place, { from }))}
                    />
                    <RemoveButton
                      label={t("Remove band {{number}}", { number })}
                      disabled={place === 0 || learning.bands.length <= 2}
                      onClick={() => setBands(learning.bands.toSpliced(place, 1))}
                    />
                  </Group>
                );
              })}
              <Button
                size="xs"
                variant="default"
                w="fit-content"
                disabled={learning.bands.length >= maxWords}
                onClick={() => setBands([...learning.bands, { name: "", from: nextStart }])}
              >
                {t("Add a band")}
              </Button>
            </Stack>
          </Input.Wrapper>
        </SimpleGrid>
        <Group>
          <Button
            loading={start.isPending || (jobId !== 0 && ended?.id !== jobId)}
            disabled={study.input_ids.length === 0}
            onClick={() => start.mutate({ ...byId(termId), body: study })}
          >
            {t("Learn the rules")}
          </Button>
        </Group>
        {jobId !== 0 && <JobProgress jobId={jobId} label={t("Learn from past grades")} onEnd={setEnded} />}
      </Section>
      {lesson && <Lesson key={jobId} lesson={lesson} />}
    </>
  );
}
