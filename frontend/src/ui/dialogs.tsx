import { Button, Group, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { modals } from "@mantine/modals";
import { useMutation } from "@tanstack/react-query";
import { t } from "@/i18n";
import { showIn } from "./notify";

/** The buttons at the foot of a dialog's form. */
export function DialogButtons({ submit, busy, disabled }: { submit: string; busy?: boolean; disabled?: boolean }) {
  return (
    <Group justify="flex-end" mt="xs">
      <Button variant="default" onClick={modals.closeAll}>
        {t("Cancel")}
      </Button>
      <Button type="submit" loading={busy} disabled={disabled}>
        {submit}
      </Button>
    </Group>
  );
}

interface NameRequest<Saved> {
  title: string;
  submit: string;
  initial?: string;
  placeholder?: string;
  save(name: string): Promise<Saved>;
  /** Runs once the dialog has closed, and so may open another. */
  onSaved?(saved: Saved): void;
}

/** Asks for one name, and closes once it is saved. */
export function askName<Saved>(request: NameRequest<Saved>): void {
  modals.open({ title: request.title, children: <NameForm {...request} /> });
}

function NameForm<Saved>({ submit, initial = "", placeholder, save, onSaved }: NameRequest<Saved>) {
  const form = useForm({ initialValues: { name: initial } });
  const saving = useMutation({
    mutationFn: save,
    onSuccess: (saved) => {
      modals.closeAll();
      onSaved?.(saved);
    },
    onError: showIn(form),
  });
  return (
    <form onSubmit={form.onSubmit(({ name }) => saving.mutate(name))}>
      <Stack>
        <TextInput
          label={t("Name")}
          placeholder={placeholder}
          dir="auto"
          data-autofocus
          {...form.getInputProps("name")}
        />
        <DialogButtons submit={submit} busy={saving.isPending} />
      </Stack>
    </form>
  );
}

/** Asks before something that is hard to undo. */
export function confirm(request: { title: string; text: string; submit: string; onConfirm(): void }): void {
  modals.openConfirmModal({
    title: request.title,
    children: <Text size="sm">{request.text}</Text>,
    labels: { confirm: request.submit, cancel: t("Cancel") },
    onConfirm: request.onConfirm,
  });
}
