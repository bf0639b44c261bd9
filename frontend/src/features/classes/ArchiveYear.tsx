import { Checkbox, ScrollArea, Stack, Text, TextInput } from "@mantine/core";
import { modals } from "@mantine/modals";
import { type FormEvent, useState } from "react";
import { api } from "@/api/queries";
import { date, plural, t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { Waiting } from "@/ui/Status";

export function ArchiveYear() {
  const listed = api.useQuery("get", "/api/v1/classes", { params: { query: { per_page: 500 } } }).data;
  const [until, setUntil] = useState(new Date().toISOString().slice(0, 10));
  const [spared, setSpared] = useState<number[]>([]);
  const archive = api.useMutation("post", "/api/v1/classes/archive", { onSuccess: modals.closeAll });
  if (!listed) return <Waiting />;
  const classes = listed.rows.filter(({ own, created_at }) => own && created_at.slice(0, 10) <= until);
  const ids = classes.map(({ id }) => id).filter((id) => !spared.includes(id));
  function submit(event: FormEvent) {
    event.preventDefault();
    archive.mutate({ body: { ids } });
  }
  return (
    <form onSubmit={submit}>
      <Stack>
        <Text size="sm">{t("Their tests close. Results and marks stay, and each class can be restored.")}</Text>
        <TextInput
          type="date"
          label={t("Classes created up to")}
          value={until}
          onChange={(event) => setUntil(event.currentTarget.value)}
        />
        <ScrollArea.Autosize mah={320}>
          <Stack gap="xs">
            {classes.map(({ id, name, created_at }) => (
              <Checkbox
                key={id}
                label={name}
                description={date(created_at)}
                checked={!spared.includes(id)}
                onChange={(event) =>
                  setSpared(event.currentTarget.checked ? spared.filter((other) => other !== id) : [...spared, id])
                }
              />
            ))}
          </Stack>
        </ScrollArea.Autosize>
        <DialogButtons
          submit={plural(ids.length, "Archive {{count}} class", "Archive {{count}} classes")}
          busy={archive.isPending}
          disabled={ids.length === 0}
        />
      </Stack>
    </form>
  );
}
