import { Badge, Button, Group, Select, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconUserPlus, IconUsers } from "@tabler/icons-react";
import { type FormEvent, useState } from "react";
import { client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { RosterStudent } from "@/api/schema";
import { t } from "@/i18n";
import { askName, DialogButtons } from "@/ui/dialogs";
import { List } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { MoreMenu } from "@/ui/MoreMenu";
import { Empty } from "@/ui/Status";
import { AddStudents } from "./AddStudents";
import { useClass, useOwnClasses, useStudents } from "./useClass";

export function StudentsTab() {
  const { id, manageable } = useClass();
  const students = useStudents(id).toSorted((a, b) => Number(a.former) - Number(b.former));
  const listing = useListing();
  const add = () => modals.open({ title: t("Add students"), size: "xl", children: <AddStudents classId={id} /> });
  const addButton = manageable && (
    <Button leftSection={<IconUserPlus size={16} />} ms="auto" onClick={add}>
      {t("Add students")}
    </Button>
  );
  const card = ({ former, has_card }: RosterStudent) => {
    if (former || has_card) return has_card && t("Has a card");
    return manageable ? (
      <TextLink to="/classes/$classId/cards" params={{ classId: id }}>
        {t("Needs a card")}
      </TextLink>
    ) : (
      t("Needs a card")
    );
  };
  return (
    <List
      label={t("Students")}
      listing={listing}
      result={{ data: pageOf(students, listing, ({ name, external_id, email }) => `${name} ${external_id} ${email}`) }}
      rowKey={(student) => student.id}
      filters={students.length > 0 && addButton}
      empty={
        <Empty
          icon={IconUsers}
          title={t("No students yet")}
          text={t("Paste a list of names. Students need no e-mail address.")}
        >
          {addButton}
        </Empty>
      }
      columns={[
        {
          title: t("Name"),
          cell: ({ name, former }) => (
            <Group gap="xs">
              <bdi>{name}</bdi>
              {former && <Badge color="gray">{t("Left the class")}</Badge>}
            </Group>
          ),
        },
        { title: t("School ID"), cell: (student) => student.external_id },
        { title: t("E-mail"), cell: (student) => student.email },
        { title: t("Sign-in card"), cell: card },
        {
          title: t("Actions"),
          header: "",
          width: 60,
          cell: (student) => manageable && <StudentMenu classId={id} student={student} />,
        },
      ]}
    />
  );
}

function StudentMenu({ classId, student }: { classId: number; student: RosterStudent }) {
  const params = { path: { id: classId, user_id: student.id } };
  const change = api.useMutation("patch", "/api/v1/classes/{id}/students/{user_id}");
  const remove = api.useMutation("post", "/api/v1/classes/{id}/departures");
  const rename = () =>
    askName({
      title: t("Correct the name"),
      submit: t("Save"),
      initial: student.name,
      save: (name) => client.PATCH("/api/v1/classes/{id}/students/{user_id}", { params, body: { name } }),
    });
  const move = () =>
    modals.open({
      title: t("Move {{name}}", { name: student.name }),
      children: <MoveForm classId={classId} student={student} />,
    });
  return (
    <MoreMenu
      inRow
      of={student.name}
      actions={
        student.former
          ? [{ label: t("Bring back"), onClick: () => change.mutate({ params, body: { rejoin: true } }) }]
          : [
              { label: t("Correct the name"), onClick: rename },
              { label: t("Move to another class"), onClick: move },
              {
                label: t("Remove from the class"),
                onClick: () => remove.mutate({ ...byId(classId), body: { student_ids: [student.id] } }),
              },
            ]
      }
    />
  );
}

function MoveForm({ classId, student }: { classId: number; student: RosterStudent }) {
  const others = useOwnClasses()?.filter(({ id }) => id !== classId) ?? [];
  const [target, setTarget] = useState<string | null>(null);
  const move = api.useMutation("post", "/api/v1/classes/{id}/departures", { onSuccess: modals.closeAll });
  function submit(event: FormEvent) {
    event.preventDefault();
    move.mutate({ ...byId(classId), body: { student_ids: [student.id], to_class_id: Number(target) } });
  }
  return (
    <form onSubmit={submit}>
      <Stack>
        <Select
          label={t("To")}
          searchable
          data={others.map(({ id, name }) => ({ value: String(id), label: name }))}
          nothingFoundMessage={t("You teach no such class.")}
          value={target}
          onChange={setTarget}
        />
        <Text size="sm" c="dimmed">
          {t(
            "They keep their account, card and work. For a colleague’s class, the colleague pastes the name and picks the existing account.",
          )}
        </Text>
        <DialogButtons submit={t("Move")} busy={move.isPending} disabled={!target} />
      </Stack>
    </form>
  );
}
