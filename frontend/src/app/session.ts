import { useSuspenseQuery } from "@tanstack/react-query";
import { api } from "@/api/queries";
import type { Session } from "@/api/schema";

export const sessionQuery = api.queryOptions("get", "/api/v1/session", undefined, { staleTime: 30_000 });

export function useSession(): Session {
  return useSuspenseQuery(sessionQuery).data;
}

/** Returns a test of whether the person has any of some permissions. It only hides what the server would refuse. */
export function useCan(): (...anyOf: string[]) => boolean {
  const held = useSession().user?.permissions ?? [];
  return (...anyOf) => anyOf.some((permission) => held.includes(permission));
}

export const seeClasses = ["classes.read", "classes.read_department", "classes.all"];

export function useIsStaff(): boolean {
  return useSession().user?.permissions.some((permission) => permission !== "tests.take") ?? false;
}
