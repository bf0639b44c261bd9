import { Alert, Button, SegmentedControl, SimpleGrid, Table, Text } from "@mantine/core";
import { useScrollIntoView } from "@mantine/hooks";
import { useEffect, useState } from "react";
import type { RubricAccuracy, RubricLesson } from "@/api/schema";
import { decimal, plural, say, t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { Section } from "@/ui/Page";
import { dropInWords } from "./ChecksPanel";
import { useCreateRubric } from "./RubricsPage";
import { RuleList } from "./RuleList";

const choices = [
  { value: "learned", label: t("As learned") },
  { value: "repaired", label: t("Repaired") },
] as const;

/** What was learned, how well it fits, and the rules to edit and save. */
export function Lesson({ lesson }: { lesson: RubricLesson }) {
  const [shown, setShown] = useState<"learned" | "repaired">("learned");
  const [edited, setEdited] = useState({ learned: lesson.definition, repaired: lesson.repaired ?? lesson.definition });
  const create = useCreateRubric();
  const { targetRef, scrollIntoView } = useScrollIntoView<HTMLDivElement>({ offset: 70, duration: 300 });
  useEffect(() => scrollIntoView(), [scrollIntoView]);
  const [drop] = lesson.findings.drops;
  const weights = lesson.definition.criteria.map(({ name, weight }) => `${name} ${decimal(weight)}`).join(", ");
  const measured: [string, RubricAccuracy | undefined][] = [
    [t("The learned rules"), lesson.rules],
    [t("The repaired rules"), lesson.repaired && lesson.fair],
    [t("A plain mean"), lesson.mean],
    [t("A weighted mean ({{weights}})", { weights }), lesson.weighted],
  ];
  const levels = lesson.definition.levels.map(({ name }) => name);
  const head = [t("You gave"), ...levels, t("No grade")];
  const confusion = (shown === "learned" ? lesson.rules : lesson.fair).confusion.map((row, band) => [
    levels[band],
    ...row,
  ]);
  const confusionTitle = shown === "learned" ? t("What the learned rules give") : t("What the repaired rules give");
  return (
    <>
      <SimpleGrid ref={targetRef} cols={{ base: 1, md: 2 }}>
        <Section
          title={t("How often the band is right")}
          hint={t("Each of {{rows}} students was graded by rules learned without them (ten-fold cross-validation).", {
            rows: lesson.rows,
          })}
        >
          <Table
            horizontalSpacing={0}
            data={{
              body: measured.flatMap(([name, accuracy]) =>
                accuracy ? [[name, t("{{share}}%", { share: decimal(accuracy.percent, 1) })]] : [],
              ),
            }}
          />
          {lesson.skipped > 0 && (
            <Text size="sm" c="dimmed">
              {plural(
                lesson.skipped,
                "{{count}} student has no final grade or no marks, and was left out.",
                "{{count}} students have no final grade or no marks, and were left out.",
              )}
            </Text>
          )}
        </Section>
        <Section
          title={confusionTitle}
          hint={t("Students by the band that you gave and the band that the rules give.")}
          actions={
            <Button
              size="compact-sm"
              fz="xs"
              variant="subtle"
              onClick={() => downloadCsv(confusionTitle, [head, ...confusion])}
            >
              {t("Export")}
            </Button>
          }
        >
          <Table.ScrollContainer minWidth={300} type="native" tabIndex={0}>
            <Table horizontalSpacing="xs">
              <Table.Thead>
                <Table.Tr>
                  {head.map((title) => (
                    <Table.Th key={title}>{title}</Table.Th>
                  ))}
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {confusion.map(([name, ...counts], band) => (
                  <Table.Tr key={name}>
                    <Table.Th scope="row">{name}</Table.Th>
                    {[...counts.entries()].map(([given, count]) => (
                      <Table.Td
                        key={given}
                        fw={given === band ? 650 : undefined}
                        bg={given === band ? "var(--good-wash)" : undefined}
                      >
                        {count}
                      </Table.Td>
                    ))}
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          </Table.ScrollContainer>
        </Section>
      </SimpleGrid>
      {lesson.notes.map((note) => (
        <Alert key={say(note)} color="yellow">
          {say(note)}
        </Alert>
      ))}
      <Section
        title={t("The rules")}
        hint={t(
          "Edit them here, or later with the sliders and checks. The figures above are for the rules before any edit.",
        )}
        actions={
          lesson.repaired && (
            <SegmentedControl aria-label={t("Which rules")} data={[...choices]} value={shown} onChange={setShown} />
          )
        }
      >
        {drop && shown === "learned" && (
          <Alert color="yellow" title={t("Better work can get a lower grade")}>
            <Text size="sm">{dropInWords(lesson.definition, drop)}</Text>
            <Text size="sm">{t("These rules cannot fill a column until they are repaired.")}</Text>
            <Button size="xs" mt="xs" onClick={() => setShown("repaired")}>
              {t("Repair them")}
            </Button>
          </Alert>
        )}
        <RuleList
          key={shown}
          definition={edited[shown]}
          onChange={(definition) => setEdited({ ...edited, [shown]: definition })}
        />
        <Button w="fit-content" ms="auto" onClick={() => create(t("Learned rubric"), edited[shown])}>
          {t("Save as a rubric")}
        </Button>
      </Section>
    </>
  );
}
