import { Stack, Switch, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { type FormEvent, useState } from "react";
import { api, byId } from "@/api/queries";
import type { AccessUser } from "@/api/schema";
import { t } from "@/i18n";
import { ColleaguePicker } from "@/ui/ColleaguePicker";
import { DialogButtons } from "@/ui/dialogs";
import { notify } from "@/ui/notify";

export function HandOverForm({ leaver }: { leaver: AccessUser }) {
  const [successor, setSuccessor] = useState<{ id: number; name: string }>();
  const [disable, setDisable] = useState(true);
  const handOver = api.useMutation("post", "/api/v1/users/{id}/hand-over", {
    onSuccess: (handed) => {
      modals.closeAll();
      notify(t("Handed over. Classes: {{classes}}, banks: {{banks}}, tests: {{tests}}, rubrics: {{rubrics}}.", handed));
    },
  });
  function submit(event: FormEvent) {
    event.preventDefault();
    if (successor) handOver.mutate({ ...byId(leaver.id), body: { successor_id: successor.id, disable } });
  }
  return (
    <form onSubmit={submit}>
      <Stack>
        <ColleaguePicker
          label={t("Who takes over")}
          except={[leaver.id]}
          onPick={(id, name) => setSuccessor({ id, name })}
        />
        {successor && (
          <Text size="sm">
            {t("{{successor}} gets the classes, banks, tests and rubrics of {{name}}.", {
              successor: successor.name,
              name: leaver.name,
            })}
          </Text>
        )}
        <Switch
          label={t("Also disable the account of {{name}}", { name: leaver.name })}
          checked={disable}
          onChange={(event) => setDisable(event.currentTarget.checked)}
        />
        <DialogButtons submit={t("Hand over")} busy={handOver.isPending} disabled={!successor} />
      </Stack>
    </form>
  );
}
