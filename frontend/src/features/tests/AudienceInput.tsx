import { Button, Checkbox, Group, MultiSelect, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { body, client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { DeliveryAudience } from "@/api/schema";
import { useCan } from "@/app/session";
import { AddStudents } from "@/features/classes/AddStudents";
import { useOwnClasses } from "@/features/classes/useClass";
import { plural, t } from "@/i18n";
import { askName } from "@/ui/dialogs";

interface Props {
  value: DeliveryAudience[];
  onChange(audiences: DeliveryAudience[]): void;
}

/** Picks whole classes, or single students in them. */
export function AudienceInput({ value, onChange }: Props) {
  const classes = useOwnClasses();
  if (classes?.length === 0) return <FirstClass onCreated={(class_id) => onChange([{ class_id }])} />;
  return classes?.map(({ id, name, students }) => {
    const audience = value.find(({ class_id }) => class_id === id);
    const others = value.filter((other) => other !== audience);
    const set = (student_ids?: number[]) => onChange([...others, { class_id: id, student_ids }]);
    return (
      <Stack key={id} gap={4}>
        <Group gap="xs" mih={26}>
          <Checkbox
            label={name}
            checked={audience !== undefined}
            onChange={() => (audience ? onChange(others) : set())}
          />
          <Text size="xs" c="dimmed">
            {plural(students, "{{count}} student", "{{count}} students")}
          </Text>
          {audience && (
            <Button variant="subtle" size="compact-sm" onClick={() => set(audience.student_ids ? undefined : [])}>
              {audience.student_ids ? t("The whole class") : t("Only some students")}
            </Button>
          )}
        </Group>
        {audience?.student_ids && (
          <StudentsInput classId={id} name={name} value={audience.student_ids} onChange={set} />
        )}
      </Stack>
    );
  });
}

/** Lets a new teacher add a class without leaving the test. */
function FirstClass({ onCreated }: { onCreated(classId: number): void }) {
  const can = useCan();
  const create = () =>
    askName({
      title: t("New class"),
      submit: t("Create"),
      save: (name) => body(client.POST("/api/v1/classes", { body: { name } })),
      onSaved: ({ id }) => {
        onCreated(id);
        modals.open({ title: t("Add students"), size: "lg", children: <AddStudents classId={id} /> });
      },
    });
  return (
    <Group>
      <Text size="sm" c="dimmed">
        {t("You have no classes yet.")}
      </Text>
      {can("classes.manage") && (
        <Button variant="default" onClick={create}>
          {t("Add a class")}
        </Button>
      )}
    </Group>
  );
}

function StudentsInput({
  classId,
  name,
  value,
  onChange,
}: {
  classId: number;
  name: string;
  value: number[];
  onChange(ids: number[]): void;
}) {
  const students = api.useQuery("get", "/api/v1/classes/{id}/students", byId(classId)).data ?? [];
  return (
    <MultiSelect
      ms={32}
      aria-label={t("Students of {{name}}", { name })}
      placeholder={t("Choose students")}
      searchable
      limit={200}
      data={students
        .filter(({ former }) => !former)
        .map((student) => ({ value: String(student.id), label: student.name }))}
      value={value.map(String)}
      onChange={(ids) => onChange(ids.map(Number))}
    />
  );
}
