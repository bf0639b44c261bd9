import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import createQueryClient from "openapi-react-query";
import { notifyError } from "@/ui/notify";
import { client, hasCode, signInAgain } from "./client";

/** Typed hooks for every route: api.useQuery("get", "/api/v1/banks"). */
export const api = createQueryClient(client);

/**
 * A change refreshes whatever is on screen, unless its meta says `quiet`, and its
 * failure is shown as a notice, unless it has an onError of its own.
 */
export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: (failures, error) => failures < 2 && hasCode(error, "unreachable") },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    onError: (error) => {
      if (hasCode(error, "signed_out")) signInAgain();
    },
  }),
  mutationCache: new MutationCache({
    onSuccess: (_data, _variables, _result, mutation) =>
      mutation.meta?.quiet ? undefined : queryClient.invalidateQueries(),
    onError: (error, _variables, _result, mutation) => {
      if (!mutation.options.onError) notifyError(error);
    },
  }),
});

/** The parameters of a route about one thing. */
export function byId(id: number) {
  return { params: { path: { id } } };
}
