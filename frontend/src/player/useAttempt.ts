import { useCallback, useEffect, useState } from "react";
import { body, client, hasCode, messageOf, signInAgain } from "@/api/client";
import type { DeliveryReceipt, DeliveryState } from "@/api/schema";
import { t } from "@/i18n";
import { answerOf } from "@/question/Question";
import type { Reply } from "@/question/types/input";

interface View {
  state?: DeliveryState;
  /** In practice, the marked answer that stays on screen until the student goes on. */
  receipt?: DeliveryReceipt;
  notice?: string;
  busy?: boolean;
}

/** Follows an attempt. The server alone knows where it stands. */
export function useAttempt(id: number) {
  const [view, setView] = useState<View>({ busy: true });
  const run = useCallback(async (step: () => Promise<View>) => {
    setView((before) => ({ ...before, busy: true, notice: undefined }));
    try {
      setView(await step());
    } catch (error) {
      if (hasCode(error, "signed_out")) signInAgain();
      setView((before) => ({ ...before, busy: false, notice: messageOf(error) }));
    }
  }, []);
  const load = useCallback(
    async () => ({ state: await body(client.GET("/api/v1/attempts/{id}", { params: { path: { id } } })) }),
    [id],
  );
  useEffect(() => void run(load), [run, load]);

  const params = { path: { id } };
  async function submit(state: DeliveryState, reply: Reply): Promise<View> {
    try {
      const submission = { position: state.position, answer: answerOf(reply), recording: reply.sound };
      const receipt = await body(client.POST("/api/v1/attempts/{id}/answers", { params, body: submission }));
      if (receipt.superseded) {
        return { state: receipt.next, notice: t("That question was already answered, so the first answer stands.") };
      }
      return receipt.verdict ? { state, receipt } : { state: receipt.next };
    } catch (error) {
      if (hasCode(error, "conflict")) return load();
      throw error;
    }
  }
  return {
    ...view,
    reload: () => run(load),
    answer: (state: DeliveryState, reply: Reply) => run(() => submit(state, reply)),
    goOn: () => setView({ state: view.receipt?.next }),
    stop: () => run(async () => ({ state: await body(client.POST("/api/v1/attempts/{id}/stop", { params })) })),
  };
}

export type Attempt = ReturnType<typeof useAttempt>;
