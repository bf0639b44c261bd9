import { Button, Group, NativeSelect, Stack, Table, Text, Textarea } from "@mantine/core";
import { modals } from "@mantine/modals";
import { type FormEvent, useState } from "react";
import { messageOf } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { RosterListLine, RosterMatch } from "@/api/schema";
import { plural, t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { notify } from "@/ui/notify";
import { useDraft } from "@/ui/useDraft";

export function AddStudents({ classId }: { classId: number }) {
  const list = useDraft(`students:${classId}`, "");
  const preview = api.useMutation("post", "/api/v1/classes/{id}/list-preview", {
    meta: { quiet: true },
    onError: () => {},
  });
  if (preview.data) {
    return <Confirmation classId={classId} lines={preview.data} back={preview.reset} done={() => list.reset("")} />;
  }
  function submit(event: FormEvent) {
    event.preventDefault();
    preview.mutate({ ...byId(classId), body: { list: list.value } });
  }
  return (
    <form onSubmit={submit}>
      <Stack>
        <Textarea
          label={t("Students")}
          description={t(
            "One on each line. You can add a school ID or an e-mail address, or paste columns from a spreadsheet.",
          )}
          placeholder={t("Ada Okafor\nBruno Silva, 06102")}
          rows={12}
          data-autofocus
          dir="auto"
          value={list.value}
          onChange={(event) => list.set(event.currentTarget.value)}
          error={preview.error && messageOf(preview.error)}
        />
        <DialogButtons submit={t("Check the list")} busy={preview.isPending} />
      </Stack>
    </form>
  );
}

/** What to do with a line: an account's id, or one of these. */
const [fresh, skip, undecided] = ["0", "skip", ""];

function firstChoice({ repeats, existing_id, matches }: RosterListLine): string {
  if (repeats > 0) return skip;
  if (existing_id) return String(existing_id);
  return matches.length > 0 ? undecided : fresh;
}

function describe({ name, external_id, classes, in_class }: RosterMatch): string {
  const details = [external_id, ...classes].filter(Boolean).join(", ") || t("in no class");
  return in_class
    ? t("Already in this class: {{name}} ({{details}})", { name, details })
    : t("The same as {{name}} ({{details}})", { name, details });
}

function Confirmation({
  classId,
  lines,
  back,
  done,
}: {
  classId: number;
  lines: RosterListLine[];
  back(): void;
  done(): void;
}) {
  const [choices, setChoices] = useState(lines.map(firstChoice));
  const add = api.useMutation("post", "/api/v1/classes/{id}/students", {
    onSuccess: (added) => {
      done();
      modals.closeAll();
      notify(plural(added.length, "Added {{count}} student.", "Added {{count}} students."));
    },
  });
  const students = lines.flatMap(({ name, external_id, email }, place) =>
    choices[place] === skip ? [] : [{ name, external_id, email, existing_id: Number(choices[place]) }],
  );
  const open = choices.filter((choice) => choice === undecided).length;
  const acceptOnlyMatches = () =>
    setChoices(
      lines.map(({ matches }, place) => choices[place] || (matches.length === 1 ? String(matches[0]?.id) : undecided)),
    );
  return (
    <Stack>
      {open > 0 && (
        <Group justify="space-between">
          <Text size="sm">
            {plural(
              open,
              "{{count}} name may belong to a student who already has an account.",
              "{{count}} names may belong to students who already have accounts.",
            )}
          </Text>
          <Button size="xs" variant="default" onClick={acceptOnlyMatches}>
            {t("They are the same students")}
          </Button>
        </Group>
      )}
      <Table.ScrollContainer minWidth={520} maxHeight="55vh" type="native">
        <Table stickyHeader verticalSpacing={4}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>{t("Name")}</Table.Th>
              <Table.Th>{t("School ID or e-mail")}</Table.Th>
              <Table.Th>{t("Account")}</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {lines.map((line, place) => (
              <Table.Tr key={line.line}>
                <Table.Td>{line.name}</Table.Td>
                <Table.Td>{[line.external_id, line.email].filter(Boolean).join(", ")}</Table.Td>
                <Table.Td>
                  <NativeSelect
                    size="xs"
                    aria-label={t("Account of {{name}}", { name: line.name })}
                    error={choices[place] === undecided}
                    value={choices[place]}
                    onChange={(event) => setChoices(choices.with(place, event.currentTarget.value))}
                    data={[
                      ...(choices[place] === undecided ? [{ value: undecided, label: t("Choose…") }] : []),
                      ...line.matches.map((match) => ({ value: String(match.id), label: describe(match) })),
                      { value: fresh, label: t("A new student") },
                      {
                        value: skip,
                        label: line.repeats
                          ? t("Leave out: repeats line {{line}}", { line: line.repeats })
                          : t("Leave out"),
                      },
                    ]}
                  />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      <Group justify="flex-end">
        <Button variant="default" onClick={back}>
          {t("Back")}
        </Button>
        <Button
          disabled={open > 0 || students.length === 0}
          loading={add.isPending}
          onClick={() => add.mutate({ ...byId(classId), body: { students } })}
        >
          {plural(students.length, "Add {{count}} student", "Add {{count}} students")}
        </Button>
      </Group>
    </Stack>
  );
}
