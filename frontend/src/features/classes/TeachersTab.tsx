import { Button, Group, Text } from "@mantine/core";
import { api } from "@/api/queries";
import { t } from "@/i18n";
import { ColleaguePicker } from "@/ui/ColleaguePicker";
import { Section } from "@/ui/Page";
import { useClass } from "./useClass";

export function TeachersTab() {
  const { id, teachers, manageable } = useClass();
  const add = api.useMutation("put", "/api/v1/classes/{id}/teachers/{user_id}");
  const remove = api.useMutation("delete", "/api/v1/classes/{id}/teachers/{user_id}");
  const of = (user_id: number) => ({ params: { path: { id, user_id } } });
  return (
    <Section
      title={t("Teachers")}
      hint={t("Each of them sees the class’s results, and can assign tests and manage students.")}
    >
      {teachers.map((teacher) => (
        <Group key={teacher.id} maw={420} justify="space-between" role="group" aria-label={teacher.name}>
          <Text size="sm">{teacher.name}</Text>
          {manageable && teachers.length > 1 && (
            <Button size="xs" variant="default" onClick={() => remove.mutate(of(teacher.id))}>
              {t("Remove")}
            </Button>
          )}
        </Group>
      ))}
      {manageable && (
        <ColleaguePicker
          label={t("Add a co-teacher")}
          except={teachers.map((teacher) => teacher.id)}
          onPick={(picked) => add.mutate(of(picked))}
        />
      )}
    </Section>
  );
}
