import { Button, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { modals } from "@mantine/modals";
import { api, byId } from "@/api/queries";
import type { GradingReport, GradingResult } from "@/api/schema";
import { t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { showIn } from "@/ui/notify";
import { markInWords } from "./report";

interface Props {
  report: GradingReport;
  result: GradingResult;
}

export function askOverride(props: Props): void {
  modals.open({
    title: t("Override the grade of {{name}}", { name: props.result.name }),
    children: <OverrideForm {...props} />,
  });
}

function OverrideForm({ report: { column }, result }: Props) {
  const form = useForm({
    initialValues: { cells: result.override ? (result.mark.split(" ")[0] ?? "") : "", reason: "" },
    validate: { cells: (typed) => (typed.trim() ? null : t("Enter a mark.")) },
  });
  const enter = api.useMutation("post", "/api/v1/terms/{id}/marks", {
    onSuccess: modals.closeAll,
    onError: showIn(form),
  });
  const save = (text: string) =>
    enter.mutate({
      ...byId(column.term_id),
      body: { cells: [{ student_id: result.student_id, column_id: column.id, text }], reason: form.values.reason },
    });
  return (
    <form onSubmit={form.onSubmit(({ cells }) => save(cells))}>
      <Stack>
        <Text size="sm">{t("The rubric gives: {{mark}}", { mark: markInWords(result.computed) })}</Text>
        <TextInput
          label={t("Mark out of {{max}}", { max: column.max_points })}
          description={t("Or EX for excused.")}
          data-autofocus
          {...form.getInputProps("cells")}
        />
        <TextInput
          label={t("Reason")}
          description={t("It is printed on the explanation.")}
          dir="auto"
          {...form.getInputProps("reason")}
        />
        {result.override && (
          <Button variant="subtle" w="fit-content" onClick={() => save("")}>
            {t("Go back to the rubric’s grade")}
          </Button>
        )}
        <DialogButtons submit={t("Override")} busy={enter.isPending} />
      </Stack>
    </form>
  );
}
