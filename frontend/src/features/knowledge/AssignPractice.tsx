import { Button, NumberInput, Radio, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { modals } from "@mantine/modals";
import { useMutation } from "@tanstack/react-query";
import { body, client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { KnowledgeClass } from "@/api/schema";
import { useCan } from "@/app/session";
import { useClass } from "@/features/classes/useClass";
import { plural, t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { notify, showIn } from "@/ui/notify";
import { Waiting } from "@/ui/Status";
import { PolicySelect } from "./PolicySelect";

interface Props {
  bankId: number;
  /** Gives it to this student alone. */
  studentId?: number;
}

export function AssignPractice(props: Props) {
  const { id, own, archived } = useClass();
  const can = useCan();
  const title = t("Assign recommended practice");
  if (!own || archived || !can("tests.assign")) return null;
  return <Button onClick={() => modals.open({ title, children: <Load classId={id} {...props} /> })}>{title}</Button>;
}

function Load(props: Props & { classId: number }) {
  const { data } = api.useQuery("get", "/api/v1/classes/{id}/knowledge/{bank_id}", {
    params: { path: { id: props.classId, bank_id: props.bankId } },
  });
  return data ? <Form {...props} view={data} /> : <Waiting />;
}

function Form({ classId, bankId, studentId, view }: Props & { classId: number; view: KnowledgeClass }) {
  const behind = view.students.filter(({ gaps }) => gaps.some(({ sure }) => sure)).map(({ id }) => id);
  const form = useForm({
    initialValues: {
      name: t("{{bank}}: practice for you", { bank: view.subject.name }),
      who: "all",
      policy: view.policy,
      length: 12,
    },
  });
  const assigning = useMutation({
    mutationFn: async ({ name, who, policy, length }: typeof form.values) => {
      const settings = { node_ids: view.to_assign, policy, max_length: Number(length) || undefined };
      const test = await body(
        client.POST("/api/v1/tests", { body: { bank_id: bankId, name, kind: "practice", settings } }),
      );
      const some = who === "behind" ? behind : undefined;
      const audiences = [{ class_id: classId, student_ids: studentId ? [studentId] : some }];
      await client.POST("/api/v1/tests/{id}/assignments", { ...byId(test.id), body: { audiences } });
    },
    onSuccess: () => {
      modals.closeAll();
      notify(t("The practice is assigned."));
    },
    onError: showIn(form),
  });
  return (
    <form onSubmit={form.onSubmit((values) => assigning.mutate(values))}>
      <Stack>
        <Text size="sm">
          {t(
            "Each student gets their own questions, on what the class has met so far. They see the key after each answer.",
          )}
        </Text>
        <TextInput label={t("Name")} dir="auto" {...form.getInputProps("name")} />
        {!studentId && behind.length > 0 && (
          <Radio.Group label={t("Who gets it")} {...form.getInputProps("who")}>
            <Radio mt={6} value="all" label={t("The whole class")} />
            <Radio
              mt={6}
              value="behind"
              label={plural(
                behind.length,
                "The {{count}} student who is clearly behind on something",
                "The {{count}} students who are clearly behind on something",
              )}
            />
          </Radio.Group>
        )}
        <PolicySelect value={form.values.policy} onChange={(policy) => form.setFieldValue("policy", policy)} />
        <NumberInput
          label={t("Questions each time")}
          maw={380}
          min={1}
          max={500}
          allowDecimal={false}
          {...form.getInputProps("length")}
        />
        <DialogButtons submit={t("Assign")} busy={assigning.isPending} />
      </Stack>
    </form>
  );
}
