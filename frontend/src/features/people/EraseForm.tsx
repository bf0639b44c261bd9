import { Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { modals } from "@mantine/modals";
import { api, byId } from "@/api/queries";
import type { AccessUser } from "@/api/schema";
import { t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { notify, showIn } from "@/ui/notify";

export function EraseForm({ student }: { student: AccessUser }) {
  const form = useForm({ initialValues: { name: "" } });
  const erase = api.useMutation("post", "/api/v1/users/{id}/erase", {
    onSuccess: () => {
      modals.closeAll();
      notify(t("The student is erased."));
    },
    onError: showIn(form),
  });
  return (
    <form onSubmit={form.onSubmit((body) => erase.mutate({ ...byId(student.id), body }))}>
      <Stack>
        <Text size="sm">
          {t(
            "This deletes the account of {{name}} with every answer, mark and recording. It cannot be undone. Backups keep a copy until they expire.",
            { name: student.name },
          )}
        </Text>
        <TextInput
          label={t("Type the student’s name")}
          autoComplete="off"
          data-autofocus
          {...form.getInputProps("name")}
        />
        <DialogButtons submit={t("Erase")} busy={erase.isPending} disabled={form.values.name === ""} />
      </Stack>
    </form>
  );
}
