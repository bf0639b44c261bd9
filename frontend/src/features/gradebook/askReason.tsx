import { Stack, Text, TextInput } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useState } from "react";
import { ApiError } from "@/api/client";
import { t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";

/** Resolves to the reason, or to undefined if the teacher thinks better of it. */
export function askReason(why: string): Promise<string | undefined> {
  return new Promise((resolve) =>
    modals.open({
      title: t("Give a reason"),
      onClose: () => resolve(undefined),
      children: <ReasonForm why={why} done={resolve} />,
    }),
  );
}

function ReasonForm({ why, done }: { why: string; done(reason: string): void }) {
  const [reason, setReason] = useState("");
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        done(reason);
        modals.closeAll();
      }}
    >
      <Stack>
        <Text size="sm">{why}</Text>
        <TextInput
          label={t("Reason")}
          dir="auto"
          maxLength={500}
          data-autofocus
          value={reason}
          onChange={(event) => setReason(event.currentTarget.value)}
        />
        <DialogButtons submit={t("Save")} disabled={reason.trim() === ""} />
      </Stack>
    </form>
  );
}

/** Makes a call, and again with a reason if the server asks for one. Undefined if the teacher gives none. */
export async function withReason<T>(call: (reason: string) => Promise<T>): Promise<T | undefined> {
  try {
    return await call("");
  } catch (error) {
    if (!(error instanceof ApiError) || error.field !== "reason") throw error;
    const reason = await askReason(error.message);
    return reason === undefined ? undefined : call(reason);
  }
}
