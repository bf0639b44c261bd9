import { NumberInput, Select, SimpleGrid, Switch, TextInput } from "@mantine/core";
import type { BlueprintDraft, BlueprintExamSettings, BlueprintSettings } from "@/api/schema";
import { t } from "@/i18n";
import { Section } from "@/ui/Page";

type Exam = BlueprintExamSettings;

const whole = { allowDecimal: false, allowNegative: false };

const releases: { value: NonNullable<Exam["keys"]>; label: string }[] = [
  { value: "at_once", label: t("As soon as they finish") },
  { value: "all_finished", label: t("When everyone has finished") },
  { value: "by_hand", label: t("Only when I release them") },
];

const countings: { value: NonNullable<Exam["counts"]>; label: string }[] = [
  { value: "latest", label: t("The latest") },
  { value: "best", label: t("The best") },
  { value: "first", label: t("The first") },
];

const reserves: { value: NonNullable<Exam["reserve"]> | "none"; label: string }[] = [
  { value: "none", label: t("No: practice may ask what this test draws") },
  { value: "all", label: t("Withhold from practice all that this test could draw") },
  { value: "exam_only", label: t("Draw only items that are marked exam-only") },
];

/** The conditions under which a test is taken. */
export function ExamRules({ draft, set }: { draft: BlueprintDraft; set(changed: Partial<BlueprintSettings>): void }) {
  const { exam = {}, retakes = false, form } = draft.settings;
  const change = (changed: Exam) => set({ exam: { ...exam, ...changed } });
  const fixed = draft.kind === "fixed";
  const draws = !fixed || form?.sections?.some(({ entries }) => entries.some(({ node_id }) => node_id));
  return (
    <>
      {draft.kind !== "practice" && (
        <>
          <Section title={t("Time and attempts")}>
            <SimpleGrid cols={{ base: 1, xs: 2 }}>
              <NumberInput
                {...whole}
                label={t("Time limit in minutes")}
                placeholder={t("No limit")}
                max={1440}
                value={exam.time_limit || ""}
                onChange={(minutes) => change({ time_limit: Number(minutes) })}
              />
              <TextInput
                label={t("Access code")}
                placeholder={t("None")}
                maxLength={40}
                autoComplete="off"
                value={exam.access_code ?? ""}
                onChange={(event) => change({ access_code: event.currentTarget.value })}
              />
            </SimpleGrid>
            <Switch
              label={t("Students may take it again")}
              checked={retakes}
              onChange={(event) => set({ retakes: event.currentTarget.checked })}
            />
            {retakes && (
              <SimpleGrid cols={{ base: 1, xs: 2 }}>
                <NumberInput
                  {...whole}
                  label={t("Most attempts")}
                  placeholder={t("No limit")}
                  max={100}
                  value={exam.attempts || ""}
                  onChange={(attempts) => change({ attempts: Number(attempts) })}
                />
                <Select
                  label={t("The attempt that counts")}
                  data={countings}
                  value={exam.counts ?? "latest"}
                  onChange={(counts) => change({ counts: counts ?? undefined })}
                />
              </SimpleGrid>
            )}
          </Section>
          <Section
            title={t("Keeping it secret")}
            hint={fixed ? t("Practice does not ask the items that you picked until the keys are released.") : undefined}
          >
            <SimpleGrid cols={{ base: 1, xs: 2 }}>
              <Select
                label={t("Students see scores and comments")}
                data={releases}
                value={exam.scores ?? "at_once"}
                onChange={(scores) => change({ scores: scores ?? undefined })}
              />
              <Select
                label={t("Students see keys and feedback")}
                data={releases}
                value={exam.keys ?? (fixed ? "all_finished" : "by_hand")}
                onChange={(keys) => change({ keys: keys ?? undefined })}
              />
            </SimpleGrid>
            {(draws || exam.reserve) && (
              <Select
                label={t("Reserve a pool")}
                description={t("Practice shows right answers. Withheld items return to it when the keys are released.")}
                data={reserves}
                value={exam.reserve ?? "none"}
                onChange={(reserve) => change({ reserve: reserve && reserve !== "none" ? reserve : undefined })}
              />
            )}
          </Section>
        </>
      )}
      <Section title={t("Help with reading")}>
        <Switch
          label={t("Students may have questions read aloud")}
          disabled={exam.young}
          checked={Boolean(exam.young) || !exam.no_read_aloud}
          onChange={(event) => change({ no_read_aloud: !event.currentTarget.checked })}
        />
        <Switch
          label={t("Young learners’ mode")}
          description={t("Large pictures and spoken prompts, for children who do not read yet.")}
          checked={exam.young ?? false}
          onChange={(event) => change({ young: event.currentTarget.checked })}
        />
      </Section>
    </>
  );
}
