import { useParams } from "@tanstack/react-router";
import { api, byId } from "@/api/queries";
import type { Bank, ItemCoveredNode } from "@/api/schema";

/** The bank that the address names. */
export function useBank(): Bank & { editable: boolean } {
  const { bankId = 0 } = useParams({ strict: false });
  const bank = api.useSuspenseQuery("get", "/api/v1/banks/{id}", byId(bankId)).data;
  return { ...bank, editable: bank.access !== "view" && !bank.archived };
}

/** A bank's units, topics and concepts, in reading order. */
export function useNodes(bankId: number): ItemCoveredNode[] {
  return api.useSuspenseQuery("get", "/api/v1/banks/{id}/nodes", byId(bankId)).data;
}
