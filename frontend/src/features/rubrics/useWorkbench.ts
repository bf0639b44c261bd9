import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { body, client } from "@/api/client";
import type { RubricDefinition, RubricTrial } from "@/api/schema";

/** Each answer keeps its definition, because an older one stays on screen while the next is on its way. */
const steady = { placeholderData: keepPreviousData, gcTime: 10_000, staleTime: Infinity };

function useSettled<Value>(value: Value, wait: number): Value {
  const [settled] = useDebouncedValue(JSON.stringify(value), wait);
  return JSON.parse(settled) as Value;
}

export function useTrial(asked: RubricTrial) {
  const trial = useSettled(asked, 25);
  return useQuery({
    ...steady,
    queryKey: ["rubric-trial", trial],
    queryFn: async () => ({ ...trial, ...(await body(client.POST("/api/v1/rubric-drafts/trial", { body: trial }))) }),
  });
}

export function useFindings(asked: RubricDefinition) {
  const definition = useSettled(asked, 300);
  return useQuery({
    ...steady,
    queryKey: ["rubric-checks", definition],
    queryFn: async () => ({
      definition,
      ...(await body(client.POST("/api/v1/rubric-drafts/checks", { body: definition }))),
    }),
  });
}
