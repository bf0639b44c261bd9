import { modals } from "@mantine/modals";
import { api, byId } from "@/api/queries";
import type { DeliveryIntervention, DeliverySeat } from "@/api/schema";
import { t } from "@/i18n";
import { confirm } from "@/ui/dialogs";
import { MinutesForm } from "./dialogs";

/** What a teacher can do to one student's attempt or, without a seat, to all that are under way. */
export function useInterventions(id: number) {
  const intervene = api.useMutation("post", "/api/v1/assignments/{id}/interventions");
  type Action = DeliveryIntervention["action"];
  const send = (action: Action, seat?: DeliverySeat) =>
    intervene.mutate({ ...byId(id), body: { action, attempt_id: seat?.attempt_id } });
  const askMinutes = (title: string, action: Action, seat?: DeliverySeat) =>
    modals.open({ title, children: <MinutesForm id={id} intervention={{ action, attempt_id: seat?.attempt_id }} /> });
  const named = (seat?: DeliverySeat) => ({ name: seat?.name ?? t("everyone") });
  return {
    pause: (seat?: DeliverySeat) => send("pause", seat),
    resume: (seat?: DeliverySeat) => send("resume", seat),
    addTime: (seat?: DeliverySeat) => askMinutes(t("Add time for {{name}}", named(seat)), "add_time", seat),
    reopen: (seat: DeliverySeat) =>
      seat.timed ? askMinutes(t("Reopen for {{name}}", named(seat)), "reopen", seat) : send("reopen", seat),
    submit: (seat?: DeliverySeat) =>
      confirm({
        title: t("Hand in for {{name}}?", named(seat)),
        text: t("The answers saved so far are scored. You can reopen an attempt afterwards."),
        submit: t("Hand in"),
        onConfirm: () => send("submit", seat),
      }),
  };
}
