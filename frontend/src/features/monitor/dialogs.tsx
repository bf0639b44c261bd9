import { Input, NumberInput, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { type FormEvent, type ReactNode, useState } from "react";
import { api, byId } from "@/api/queries";
import type { DeliveryAssignment, DeliveryIntervention, DeliverySeat, DeliveryWindow } from "@/api/schema";
import { t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { WindowInput } from "./WindowInput";

const closing = { onSuccess: () => modals.closeAll() };
const whole = { allowDecimal: false, allowNegative: false };

function Form({ submit, busy, send, children }: { submit: string; busy: boolean; send(): void; children: ReactNode }) {
  function onSubmit(event: FormEvent) {
    event.preventDefault();
    send();
  }
  return (
    <form onSubmit={onSubmit}>
      <Stack gap="sm">
        {children}
        <DialogButtons submit={submit} busy={busy} />
      </Stack>
    </form>
  );
}

export function MinutesForm({ id, intervention }: { id: number; intervention: DeliveryIntervention }) {
  const [minutes, setMinutes] = useState<number | string>(5);
  const intervene = api.useMutation("post", "/api/v1/assignments/{id}/interventions", closing);
  const reopening = intervention.action === "reopen";
  return (
    <Form
      submit={reopening ? t("Reopen") : t("Add time")}
      busy={intervene.isPending}
      send={() => intervene.mutate({ ...byId(id), body: { ...intervention, minutes: Number(minutes) } })}
    >
      <NumberInput
        {...whole}
        label={t("Minutes")}
        description={reopening && t("If more than this was left at handing in, the student gets that back.")}
        data-autofocus
        min={1}
        max={1440}
        value={minutes}
        onChange={setMinutes}
      />
    </Form>
  );
}

export function ScheduleForm({ assignment: { id, opens_at, closes_at } }: { assignment: DeliveryAssignment }) {
  const [times, setTimes] = useState<DeliveryWindow>({ opens_at, closes_at });
  const save = api.useMutation("put", "/api/v1/assignments/{id}/schedule", closing);
  return (
    <Form submit={t("Save")} busy={save.isPending} send={() => save.mutate({ ...byId(id), body: times })}>
      <WindowInput value={times} onChange={setTimes} />
      <Text size="sm">{t("At closing time, attempts under way are handed in. Extra time runs on past it.")}</Text>
    </Form>
  );
}

export function ArrangementForm({ id, seat }: { id: number; seat: DeliverySeat }) {
  const [terms, setTerms] = useState(seat.own);
  const save = api.useMutation("put", "/api/v1/assignments/{id}/arrangements/{user_id}", closing);
  return (
    <Form
      submit={t("Save")}
      busy={save.isPending}
      send={() => save.mutate({ params: { path: { id, user_id: seat.student_id } }, body: terms })}
    >
      <NumberInput
        {...whole}
        label={t("Extra time in every test")}
        description={t("Set once. It applies to all of this student’s timed tests, in every class.")}
        suffix="%"
        max={300}
        value={terms.extra_percent || ""}
        onChange={(percent) => setTerms({ ...terms, extra_percent: Number(percent) })}
      />
      <NumberInput
        {...whole}
        label={t("Extra minutes in this test")}
        max={1440}
        value={terms.extra_minutes || ""}
        onChange={(minutes) => setTerms({ ...terms, extra_minutes: Number(minutes) })}
      />
      <Input.Wrapper
        labelElement="div"
        label={t("Another date")}
        description={t("These replace both of the class’s times.")}
      >
        <WindowInput value={terms} onChange={(times) => setTerms({ ...terms, ...times })} />
      </Input.Wrapper>
    </Form>
  );
}
