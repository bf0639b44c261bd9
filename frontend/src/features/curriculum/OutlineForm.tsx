import { Select, Stack, Textarea } from "@mantine/core";
import { modals } from "@mantine/modals";
import { type FormEvent, useState } from "react";
import { messageOf } from "@/api/client";
import { api, byId } from "@/api/queries";
import { useNodes } from "@/features/banks/useBank";
import { plural, t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { notify } from "@/ui/notify";
import { useDraft } from "@/ui/useDraft";

const example = t(`Fractions
  Understanding fractions (40)
    Parts of a whole
    Equivalent fractions
  Calculating (60)
    Adding fractions`);

export function OutlineForm({ bankId }: { bankId: number }) {
  const parents = useNodes(bankId).filter(({ level }) => level !== "concept");
  const outline = useDraft(`outline:${bankId}`, "");
  const [parent, setParent] = useState(0);
  const [error, setError] = useState<string>();
  const add = api.useMutation("post", "/api/v1/banks/{id}/outline", {
    onSuccess: (added) => {
      outline.reset("");
      modals.closeAll();
      notify(plural(added.length, "Added {{count}} line.", "Added {{count}} lines."));
    },
    onError: (failure) => setError(messageOf(failure)),
  });
  function submit(event: FormEvent) {
    event.preventDefault();
    add.mutate({ ...byId(bankId), body: { parent_id: parent, outline: outline.value } });
  }
  return (
    <form onSubmit={submit}>
      <Stack>
        <Textarea
          label={t("Outline")}
          description={t(
            "Indent topics under their unit, and concepts under their topic. A number in brackets is a weight.",
          )}
          placeholder={example}
          rows={12}
          data-autofocus
          styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)" } }}
          value={outline.value}
          onChange={(event) => outline.set(event.currentTarget.value)}
          error={error}
        />
        {parents.length > 0 && (
          <Select
            label={t("The outermost lines are")}
            searchable
            value={String(parent)}
            onChange={(id) => setParent(Number(id))}
            data={[
              { value: "0", label: t("Units") },
              ...parents.map(({ id, level, name }) => ({
                value: String(id),
                label: level === "unit" ? t("Topics of {{name}}", { name }) : t("Concepts of {{name}}", { name }),
              })),
            ]}
          />
        )}
        <DialogButtons submit={t("Add")} busy={add.isPending} />
      </Stack>
    </form>
  );
}
