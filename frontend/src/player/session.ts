import { body, client, hasCode, messageOf, signInAgain } from "@/api/client";
import type { DeliveryReceipt, DeliveryState, DeliverySubmission } from "@/api/schema";
import { t } from "@/i18n";
import { Outbox, type Outcome, patience } from "./outbox";

/** What the player shows. */
export interface View {
  state?: DeliveryState;
  /** When time runs out, on the page's own clock, which the student cannot set. */
  deadline?: number;
  /** Answers that the server does not have yet. */
  waiting: DeliverySubmission[];
  /** In practice, the marked answer that stays on screen until the student goes on. */
  receipt?: DeliveryReceipt;
  /** Why the server refused an answer, by position. */
  refusals: Record<number, string>;
  offline: boolean;
  notice?: string;
}

const [heartbeatEvery, retryEvery] = [10_000, 2_500];

/** Keeps an attempt in step with the server, which alone knows where it stands. */
export class AttemptSession {
  view: View = { waiting: [], refusals: {}, offline: false };
  private outbox?: Outbox;
  private listener = () => {};
  private timer?: ReturnType<typeof setTimeout>;
  private running: Promise<void> = Promise.resolve();
  private sequence = 0;
  private stopping = false;

  constructor(private readonly id: number) {}

  subscribe = (listener: () => void) => {
    this.listener = listener;
    return () => {};
  };

  open(): () => void {
    const now = () => this.syncIn(0);
    addEventListener("online", now);
    now();
    return () => {
      removeEventListener("online", now);
      clearTimeout(this.timer);
    };
  }

  /** Keeps an answer in the browser at once, and sends it after a delay. */
  submit(submission: DeliverySubmission, delay = 0): void {
    const seen = this.view.state?.form?.find(({ position }) => position === submission.position)?.sequence ?? 0;
    // Another device's clock may be ahead of this one's.
    this.sequence = Math.max(this.sequence + 1, seen + 1, Date.now());
    const first = this.view.waiting.length === 0;
    this.outbox?.put({ ...submission, sequence: this.sequence });
    const { [submission.position]: _, ...refusals } = this.view.refusals;
    this.update({ refusals, notice: undefined });
    // Steady typing must not put the sending off for ever.
    if (first || delay === 0) this.syncIn(delay);
  }

  goOn(): void {
    this.update({ state: this.view.receipt?.next, receipt: undefined });
  }

  /** Hands in or stops, once every answer has arrived. */
  stop(): void {
    this.stopping = true;
    this.syncIn(0);
  }

  syncIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.running = this.running.then(() => this.sync());
    }, delay);
  }

  private update(changes: Partial<View>): void {
    this.view = { ...this.view, waiting: this.outbox?.waiting() ?? [], ...changes };
    this.listener();
  }

  private adopt(state: DeliveryState): void {
    const before = this.view.state;
    const deadline = state.seconds_left === undefined ? undefined : performance.now() + 1000 * state.seconds_left;
    const showingVerdict = this.view.receipt && !state.paused && !state.closed;
    // Only the first load brings a fixed form.
    const kept = before?.form && !state.form ? { form: before.form, remote_speech: before.remote_speech } : {};
    this.update({ deadline, state: showingVerdict ? before : { ...state, ...kept } });
  }

  private async sync(): Promise<void> {
    const options = () => ({ params: { path: { id: this.id } }, signal: AbortSignal.timeout(patience) });
    try {
      if (!this.view.state) {
        const state = await body(client.GET("/api/v1/attempts/{id}", options()));
        this.outbox = new Outbox(state.student_id, this.id);
        this.adopt(state);
      } else if (this.view.waiting.length === 0 && !this.stopping) {
        // A page that was opened during a pause has not been given the questions yet.
        const whole = this.view.state.kind === "fixed" && !this.view.state.form;
        this.adopt(
          await body(
            whole
              ? client.GET("/api/v1/attempts/{id}", options())
              : client.POST("/api/v1/attempts/{id}/heartbeat", options()),
          ),
        );
      }
      await this.outbox?.flush((submission, outcome) => this.settle(submission, outcome));
      if (this.stopping && this.view.waiting.length === 0) {
        const state = await body(client.POST("/api/v1/attempts/{id}/stop", options()));
        this.stopping = false;
        this.update({ receipt: undefined });
        this.adopt(state);
      }
      this.update({ offline: false });
    } catch (error) {
      if (hasCode(error, "signed_out")) signInAgain();
      const refused = hasCode(error, "not_found", "forbidden", "conflict", "invalid");
      this.stopping &&= !refused;
      this.update(refused ? { offline: false, notice: messageOf(error) } : { offline: true });
    }
    const { offline, waiting, deadline = Number.POSITIVE_INFINITY, state } = this.view;
    const untilEnd =
      state?.finished || state?.paused ? heartbeatEvery : Math.max(deadline - performance.now() + 300, retryEvery);
    this.syncIn(offline ? retryEvery : waiting.length > 0 ? 700 : Math.min(heartbeatEvery, untilEnd));
  }

  private settle(submission: DeliverySubmission, { receipt, refusal }: Outcome): void {
    const { state, refusals } = this.view;
    if (!receipt) {
      this.update({ refusals: { ...refusals, [submission.position]: messageOf(refusal) } });
      return;
    }
    if (receipt.late) {
      this.update({
        notice: t("An answer arrived while the test was not open. It is kept, and your teacher can accept it."),
      });
    } else if (receipt.superseded && !state?.form) {
      this.update({ notice: t("That question was already answered, so the first answer stands.") });
    } else if (receipt.verdict && state?.position === submission.position) {
      this.update({ receipt });
    } else if (state?.form) {
      const { answer, flagged = false, sequence = 0 } = submission;
      const form = state.form.map((entry) =>
        entry.position === submission.position ? { ...entry, answer, flagged, sequence } : entry,
      );
      this.update({ state: { ...state, form } });
    }
    this.adopt(receipt.next);
  }
}
