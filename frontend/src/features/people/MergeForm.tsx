import { Radio, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { type FormEvent, useState } from "react";
import { api, byId } from "@/api/queries";
import type { AccessUser } from "@/api/schema";
import { t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { SearchBox } from "@/ui/List";
import { steadyRows, useListing } from "@/ui/listing";
import { notify } from "@/ui/notify";

export function MergeForm({ keep, studentRole }: { keep: AccessUser; studentRole: number }) {
  const listing = useListing(8);
  const query = { ...listing.query, q: listing.query.q || keep.name, role_id: studentRole };
  const found = api.useQuery("get", "/api/v1/users", { params: { query } }, steadyRows).data?.rows ?? [];
  const others = found.filter((user) => user.id !== keep.id);
  const [chosen, setChosen] = useState("");
  const duplicate = others.find((user) => String(user.id) === chosen);
  const merge = api.useMutation("post", "/api/v1/users/{id}/merge", {
    onSuccess: () => {
      modals.closeAll();
      notify(t("The accounts are merged."));
    },
  });
  function submit(event: FormEvent) {
    event.preventDefault();
    if (duplicate) merge.mutate({ ...byId(keep.id), body: { duplicate_id: duplicate.id } });
  }
  return (
    <form onSubmit={submit}>
      <Stack>
        <Text size="sm">
          {t("{{name}} keeps this account and gains the duplicate’s classes and work. This cannot be undone.", {
            name: keep.name,
          })}
        </Text>
        <SearchBox label={t("Students")} listing={listing} />
        <Radio.Group label={t("The duplicate")} value={chosen} onChange={setChosen}>
          <Stack gap="xs" mt="xs">
            {others.map((user) => (
              <Radio
                key={user.id}
                value={String(user.id)}
                label={user.name}
                description={user.external_id || user.email}
              />
            ))}
            {others.length === 0 && (
              <Text size="sm" c="dimmed">
                {t("No other student matches. Search for another spelling.")}
              </Text>
            )}
          </Stack>
        </Radio.Group>
        <DialogButtons submit={t("Merge")} busy={merge.isPending} disabled={!duplicate} />
      </Stack>
    </form>
  );
}
