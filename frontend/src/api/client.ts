import createClient from "openapi-fetch";
import { say, t } from "@/i18n";
import type { Problem, paths } from "./schema";

/** A refusal from the server, or the failure to reach it. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: Problem["code"] | "unreachable",
    readonly field?: string,
  ) {
    super(message);
  }
}

function unreachable(): ApiError {
  return new ApiError(t("Ogive cannot be reached. Check the connection and try again."), "unreachable");
}

/** Calls the API. Every failure is thrown as an ApiError. */
export const client = createClient<paths>();

client.use({
  async onResponse({ response }) {
    if (response.ok) return;
    // A proxy's error page is not JSON.
    const problem: Partial<Problem> = await response.json().catch(() => ({}));
    throw problem.message && problem.code
      ? new ApiError(say(problem.message), problem.code, problem.field)
      : unreachable();
  },
  onError: ({ request }) => (request.signal.aborted ? undefined : unreachable()),
});

/** Returns the body of a call. */
export async function body<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

export function messageOf(error: unknown): string {
  return error instanceof ApiError ? error.message : t("Something went wrong. Reload the page and try again.");
}

export function hasCode(error: unknown, ...codes: ApiError["code"][]): boolean {
  return error instanceof ApiError && codes.includes(error.code);
}

/** Leaves for the sign-in page, which comes back here. */
export function signInAgain(): void {
  location.assign(`/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`);
}

/** A full load leaves nothing in memory for the next person at this computer. */
export async function signOut(): Promise<void> {
  await client.DELETE("/api/v1/session");
  sessionStorage.clear();
  location.replace("/sign-in");
}
