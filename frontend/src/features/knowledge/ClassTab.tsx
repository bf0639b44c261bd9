import { Button, Group, Paper, Progress, Select, Stack, Text, Title } from "@mantine/core";
import { IconDownload, IconTimeline } from "@tabler/icons-react";
import { useNavigate, useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { api, byId } from "@/api/queries";
import type { KnowledgeClass, KnowledgeGap } from "@/api/schema";
import { useClass } from "@/features/classes/useClass";
import { Tag } from "@/features/results/standing";
import { decimal, percent, t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { List } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { Empty } from "@/ui/Status";
import { AssignPractice } from "./AssignPractice";
import { ModelNote, whileUpdating } from "./parts";
import { Range } from "./Range";

export function ClassKnowledgeTab() {
  const { id } = useClass();
  const navigate = useNavigate();
  const { bank } = useSearch({ strict: false });
  const subjects = api.useSuspenseQuery("get", "/api/v1/classes/{id}/knowledge", byId(id)).data;
  const chosen = subjects.find((subject) => subject.id === bank) ?? subjects[0];
  if (!chosen) return <NoAnswers />;
  const picker = (
    <Select
      aria-label={t("Item bank")}
      w={240}
      value={String(chosen.id)}
      data={subjects.map((subject) => ({ value: String(subject.id), label: subject.name }))}
      onChange={(value) =>
        navigate({ to: "/classes/$classId/knowledge", params: { classId: id }, search: { bank: Number(value) } })
      }
    />
  );
  return <Subject key={chosen.id} classId={id} bankId={chosen.id} picker={picker} />;
}

function NoAnswers() {
  return (
    <Paper>
      <Empty
        icon={IconTimeline}
        title={t("No answers yet")}
        text={t("Give a test or some practice, and Ogive will follow what each student knows from the first answer.")}
      />
    </Paper>
  );
}

function Subject({ classId, bankId, picker }: { classId: number; bankId: number; picker: ReactNode }) {
  const params = { path: { id: classId, bank_id: bankId } };
  const view = api.useSuspenseQuery("get", "/api/v1/classes/{id}/knowledge/{bank_id}", { params }, whileUpdating).data;
  const answered = view.concepts.length > 0;
  return (
    <Stack gap="lg">
      <Group justify="space-between">
        <Group>
          {picker}
          <ModelNote model={view.model} updating={view.updating} />
        </Group>
        {answered && <AssignPractice bankId={bankId} />}
      </Group>
      {answered && <Students classId={classId} view={view} />}
      {answered && <Concepts view={view} />}
      {!answered && !view.updating && <NoAnswers />}
    </Stack>
  );
}

const gapsShown = 4;

function Students({ classId, view }: { classId: number; view: KnowledgeClass }) {
  const listing = useListing(15);
  const names = new Map(view.concepts.map(({ id, name }) => [id, name]));
  const words = ({ concept_id, chance, sure }: KnowledgeGap) => {
    const params = { concept: names.get(concept_id) ?? "", chance: percent(chance) };
    return sure ? t("{{concept}} {{chance}}", params) : t("{{concept}} {{chance}} (perhaps)", params);
  };
  const exportAll = () =>
    downloadCsv(view.subject.name, [
      [t("Student"), t("Answers"), t("Chance of a right answer"), t("From"), t("To"), t("Behind the class on")],
      ...view.students.map(({ name, overall: o, gaps }) => [
        name,
        o?.answers,
        o?.chance,
        o?.low,
        o?.high,
        gaps.map(words).join("; "),
      ]),
    ]);
  return (
    <Stack gap="xs">
      <div>
        <Title order={2}>{t("Who is falling behind")}</Title>
        <Text size="sm" c="dimmed">
          {t(
            "Behind means 15 points or more under the class’s median. “Perhaps” means that more answers are needed to be sure.",
          )}
        </Text>
      </div>
      <List
        label={t("Students")}
        listing={listing}
        result={{ data: pageOf(view.students, listing, ({ name }) => name) }}
        rowKey={({ id }) => id}
        empty={null}
        filters={
          <Button ms="auto" variant="default" leftSection={<IconDownload size={16} />} onClick={exportAll}>
            {t("Export")}
          </Button>
        }
        columns={[
          {
            title: t("Student"),
            width: 170,
            cell: ({ id, name }) => (
              <TextLink
                to="/classes/$classId/knowledge/$bankId/students/$studentId"
                params={{ classId, bankId: view.subject.id, studentId: id }}
                fw={550}
              >
                {name}
              </TextLink>
            ),
          },
          {
            title: t("Chance of a right answer"),
            width: 290,
            cell: ({ overall }) => (overall ? <Range estimate={overall} /> : t("No answers yet")),
          },
          { title: t("Answers"), width: 90, cell: ({ overall }) => overall && decimal(overall.answers) },
          {
            title: t("Behind the class on"),
            cell: ({ gaps }) => (
              <Group gap={4}>
                {gaps.slice(0, gapsShown).map((gap) => (
                  <Tag key={gap.concept_id} tone={gap.sure ? "bad" : "unsure"}>
                    {words(gap)}
                  </Tag>
                ))}
                {gaps.length > gapsShown && <Tag tone="none">{`+${gaps.length - gapsShown}`}</Tag>}
              </Group>
            ),
          },
        ]}
      />
    </Stack>
  );
}

function Concepts({ view }: { view: KnowledgeClass }) {
  const listing = useListing(10);
  const weakestFirst = view.concepts.toSorted((a, b) => a.median - b.median);
  return (
    <Stack gap="xs">
      <Title order={2}>{t("Concepts, weakest first")}</Title>
      <List
        label={t("Concepts")}
        listing={listing}
        result={{ data: pageOf(weakestFirst, listing, ({ name, topic }) => `${name} ${topic}`) }}
        rowKey={({ id }) => id}
        empty={null}
        columns={[
          { title: t("Concept"), cell: ({ name }) => name },
          { title: t("Topic"), cell: ({ topic }) => topic },
          {
            title: t("The class’s median"),
            cell: ({ median }) => (
              <Group gap="xs" wrap="nowrap">
                <Text span size="sm" fw={600} w={38} ta="end">
                  {percent(median)}
                </Text>
                <Progress value={100 * median} w={128} aria-label={t("The class’s median")} />
              </Group>
            ),
          },
          { title: t("Students"), cell: ({ students }) => students },
          { title: t("Behind"), cell: ({ behind }) => behind },
        ]}
      />
    </Stack>
  );
}
