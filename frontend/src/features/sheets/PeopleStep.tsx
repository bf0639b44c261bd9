import { Button, Checkbox, Group, NativeSelect, Text } from "@mantine/core";
import { useState } from "react";
import type { ImporterPersonLine, RosterMatch } from "@/api/schema";
import { plural, say, t } from "@/i18n";
import { Section } from "@/ui/Page";
import { PagedTable } from "./PagedTable";
import type { StepProps } from "./upload";

const create = 0;
const leaveOut = -1;

const describe = ({ name, external_id, classes }: RosterMatch) =>
  [name, external_id, ...classes.slice(0, 2)].filter(Boolean).join(" · ");

export function PeopleStep({ preview, choices, choose, ofMarks }: StepProps) {
  const [all, setAll] = useState(false);
  // A student picked by hand is no longer unlisted, but must stay among the options.
  const [picked, setPicked] = useState<Record<number, RosterMatch | undefined>>({});
  const { people, unlisted } = preview;
  if (people.length === 0) return null;
  const set = (decisions: Record<number, number>) => choose({ people: { ...choices.people, ...decisions } });
  const suggested = people.filter(({ confirmed, decision }) => !confirmed && decision > 0);
  const urgency = ({ note, decision }: ImporterPersonLine) => (note ? 0 : decision === create ? 1 : 2);
  const shown = people
    .filter((line) => all || urgency(line) < 2 || picked[line.row])
    .sort((a, b) => urgency(a) - urgency(b));
  const count = (test: (line: ImporterPersonLine) => boolean) =>
    people.filter((line) => line.confirmed && test(line)).length;

  function decision(line: ImporterPersonLine) {
    const candidates = [...line.matches, ...unlisted.slice(0, 500), picked[line.row]].filter(
      (match) => match !== undefined,
    );
    const options = [...new Map(candidates.map((match) => [match.id, match])).values()];
    const undecided = !line.confirmed && line.decision === leaveOut;
    return (
      <NativeSelect
        size="xs"
        w={280}
        aria-label={t("Who row {{row}} is", { row: line.row })}
        value={undecided ? "" : line.decision}
        error={!line.confirmed}
        data={[
          ...(undecided ? [{ value: "", label: t("Choose…") }] : []),
          { value: String(create), label: ofMarks ? t("A new student") : t("A new person") },
          { value: String(leaveOut), label: t("Leave this row out") },
          ...options.map((match) => ({ value: String(match.id), label: describe(match) })),
        ]}
        onChange={(event) => {
          const id = Number(event.currentTarget.value);
          setPicked({ ...picked, [line.row]: options.find((match) => match.id === id) });
          set({ [line.row]: id });
        }}
      />
    );
  }

  return (
    <Section
      title={ofMarks ? t("Students") : t("People")}
      hint={t("{{matched}} matched, {{created}} new, {{left}} left out, {{open}} to confirm.", {
        matched: count((line) => line.decision > 0),
        created: count((line) => line.decision === create),
        left: count((line) => line.decision === leaveOut),
        open: people.length - count(() => true),
      })}
      actions={
        suggested.length > 0 && (
          <Button onClick={() => set(Object.fromEntries(suggested.map((line) => [line.row, line.decision])))}>
            {plural(suggested.length, "Confirm {{count}} match", "Confirm {{count}} matches")}
          </Button>
        )
      }
    >
      <Group>
        <Checkbox
          label={ofMarks ? t("Create the students who match nobody") : t("Create the people who match nobody")}
          checked={!choices.no_new_people}
          onChange={(event) => choose({ no_new_people: !event.currentTarget.checked })}
        />
        <Checkbox
          label={t("Show sure matches too")}
          checked={all}
          onChange={(event) => setAll(event.currentTarget.checked)}
        />
      </Group>
      <PagedTable
        head={[t("Row"), t("In the file"), t("In Ogive"), t("Remark")]}
        rows={shown}
        cells={(line) => [
          line.row,
          [line.name, line.id].filter(Boolean).join(" · "),
          decision(line),
          line.note && say(line.note),
        ]}
      />
      {unlisted.length > 0 && (
        <Text size="sm" c="dimmed" lineClamp={2}>
          {t("In the class but not in the file: {{names}}", {
            names: unlisted
              .slice(0, 40)
              .map(({ name }) => name)
              .join(", "),
          })}
        </Text>
      )}
    </Section>
  );
}
