import { body, client, hasCode } from "@/api/client";
import type { DeliveryReceipt, DeliverySubmission } from "@/api/schema";

/**
 * Answers that the server has not acknowledged. They are kept in the browser under
 * the student's id, so that they outlive a reload and no one else is shown them.
 */
export class Outbox {
  /** What storage had no room for. It is still sent, but would not outlive a reload. */
  private readonly overflow = new Map<number, DeliverySubmission>();
  private readonly prefix: string;

  constructor(
    studentId: number,
    private readonly attemptId: number,
  ) {
    this.prefix = `outbox:${studentId}:${attemptId}:`;
  }

  /** One key for each position, so that two tabs do not overwrite each other's. */
  put(submission: DeliverySubmission): void {
    try {
      localStorage.setItem(this.prefix + submission.position, JSON.stringify(submission));
      this.overflow.delete(submission.position);
    } catch {
      localStorage.removeItem(this.prefix + submission.position);
      this.overflow.set(submission.position, submission);
    }
  }

  waiting(): DeliverySubmission[] {
    const stored = keysUnder(this.prefix).map(
      (key) => JSON.parse(localStorage.getItem(key) ?? "") as DeliverySubmission,
    );
    return [...stored, ...this.overflow.values()].sort((a, b) => a.position - b.position);
  }

  /** Leaves a newer answer that was given while this one was on its way. */
  private remove({ position, sequence }: DeliverySubmission): void {
    if (this.waiting().find((other) => other.position === position)?.sequence !== sequence) return;
    localStorage.removeItem(this.prefix + position);
    this.overflow.delete(position);
  }

  /** Sends what is waiting. It throws, and keeps the rest, if sending again later could help. */
  async flush(onOutcome: (submission: DeliverySubmission, outcome: Outcome) => void = () => {}): Promise<void> {
    for (const submission of this.waiting()) {
      let outcome: Outcome;
      try {
        const params = { path: { id: this.attemptId } };
        const signal = AbortSignal.timeout(patience + (submission.recording?.length ?? 0) / 10);
        outcome = {
          receipt: await body(client.POST("/api/v1/attempts/{id}/answers", { params, body: submission, signal })),
        };
      } catch (refusal) {
        if (!hasCode(refusal, "invalid", "conflict", "too_large", "not_found")) throw refusal;
        outcome = { refusal };
      }
      this.remove(submission);
      onOutcome(submission, outcome);
    }
  }
}

export interface Outcome {
  receipt?: DeliveryReceipt;
  refusal?: unknown;
}

/** Poor Wi-Fi often hangs rather than fails. In milliseconds. */
export const patience = 15_000;

function keysUnder(prefix: string): string[] {
  return Array.from({ length: localStorage.length }, (_, place) => localStorage.key(place) ?? "").filter((key) =>
    key.startsWith(prefix),
  );
}

/** Sends what a student left on this computer, as when a test ended while they were offline. */
export async function sendLeftovers(studentId: number): Promise<void> {
  const attempts = new Set(keysUnder(`outbox:${studentId}:`).map((key) => Number(key.split(":")[2])));
  await Promise.allSettled([...attempts].map((id) => new Outbox(studentId, id).flush()));
}
