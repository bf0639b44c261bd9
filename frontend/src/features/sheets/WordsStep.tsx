import { Button, Group, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { states } from "@/features/gradebook/marks";
import { plural, say, t } from "@/i18n";
import { Section } from "@/ui/Page";
import { LateInput } from "./LateInput";
import type { StepProps } from "./upload";

const noMark = "-";
const aNumber = "number";

interface MeaningProps {
  label: string;
  value: string;
  undecided: string;
  error?: string;
  onChange(meaning: string): void;
}

/** Says what stands in a cell: a mark, or a reason why there is none. */
function MeaningInput({ label, value, undecided, error, onChange }: MeaningProps) {
  const isNumber = value !== "" && value !== noMark && !(value in states);
  const options = { "": undecided, [aNumber]: t("A mark"), ...states, [noMark]: t("No mark") };
  return (
    <Group gap={6} wrap="nowrap" align="flex-start" flex="none">
      <NativeSelect
        w={140}
        aria-label={t("Meaning of {{label}}", { label })}
        value={isNumber ? aNumber : value}
        data={Object.entries(options).map(([option, text]) => ({ value: option, label: text }))}
        onChange={({ currentTarget }) => onChange(currentTarget.value === aNumber ? " " : currentTarget.value)}
      />
      {isNumber && (
        <LateInput
          w={104}
          aria-label={t("Mark for {{label}}", { label })}
          placeholder={t("7.5 or 75%")}
          error={value.trim() !== "" && error}
          value={value.trim()}
          onDone={onChange}
        />
      )}
    </Group>
  );
}

export function WordsStep({ preview, choices, choose, ofMarks }: StepProps) {
  if (preview.words.length === 0) return null;
  const set = (words: Record<string, string>) => choose({ words: { ...choices.words, ...words } });
  const suggested = preview.words.filter(
    ({ word, confirmed, meaning }) => !confirmed && meaning && !choices.words?.[word],
  );
  return (
    <Section
      title={ofMarks ? t("Letters and words") : t("Roles")}
      hint={
        ofMarks
          ? t("What each stands for. Excused work is left out of totals; absent work waits for your decision.")
          : undefined
      }
      actions={
        suggested.length > 0 && (
          <Button onClick={() => set(Object.fromEntries(suggested.map(({ word, meaning }) => [word, meaning])))}>
            {ofMarks ? t("Confirm this scale") : t("Confirm these roles")}
          </Button>
        )
      }
    >
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl" verticalSpacing="xs">
        {preview.words.map(({ word, count, where, meaning, confirmed }) => {
          const chosen = choices.words && Object.hasOwn(choices.words, word) ? choices.words[word] : undefined;
          return (
            <Group key={word} wrap="nowrap" align="flex-start">
              <div style={{ width: 190, overflowWrap: "anywhere" }}>
                <Text size="sm" fw={600} dir="auto">
                  {word}
                </Text>
                <Text size="xs" c={confirmed ? "dimmed" : "var(--bad-ink)"}>
                  {plural(count, "In {{where}}", "In {{count}} cells, from {{where}}", { where })}
                  {!confirmed && ` · ${t("to confirm")}`}
                </Text>
              </div>
              {ofMarks ? (
                <MeaningInput
                  label={word}
                  value={chosen ?? meaning}
                  undecided={t("Choose…")}
                  error={chosen === meaning && !confirmed ? t("Not a mark") : undefined}
                  onChange={(value) => set({ [word]: value })}
                />
              ) : (
                <NativeSelect
                  aria-label={t("Meaning of {{label}}", { label: word })}
                  value={chosen ?? meaning}
                  data={[
                    { value: "", label: t("Choose…") },
                    ...preview.roles,
                    { value: noMark, label: t("Leave these out") },
                  ]}
                  onChange={(event) => set({ [word]: event.currentTarget.value })}
                />
              )}
            </Group>
          );
        })}
      </SimpleGrid>
    </Section>
  );
}

export function QuestionsStep({ preview, choices, choose }: StepProps) {
  const shown = 100;
  if (preview.questions.length === 0) return null;
  return (
    <Section
      title={t("Cells that Ogive will not guess")}
      hint={t("Each is left out unless you say what it should be.")}
    >
      {preview.questions.slice(0, shown).map(({ where, reason, student, column, answer, answered }) => (
        <Group key={where} align="flex-start">
          <div style={{ flex: 1, minWidth: 220, maxWidth: 620 }}>
            <Text size="sm" fw={600}>
              {[where, student, column].join(" · ")}
            </Text>
            <Text size="sm">{say(reason)}</Text>
          </div>
          <MeaningInput
            label={where}
            value={choices.cells?.[where] ?? ""}
            undecided={t("Leave it out")}
            error={answer === choices.cells?.[where] && !answered ? t("Not a mark") : undefined}
            onChange={(value) => choose({ cells: { ...choices.cells, [where]: value } })}
          />
        </Group>
      ))}
      {preview.questions.length > shown && (
        <Text size="sm">{t("There are more. Correct them in the file, and choose it again.")}</Text>
      )}
    </Section>
  );
}
