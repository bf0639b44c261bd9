import { ModalsProvider } from "@mantine/modals";
import { createRootRoute, createRoute, Outlet, redirect } from "@tanstack/react-router";
import { queryClient } from "@/api/queries";
import { Shell } from "./Shell";
import { sessionQuery } from "./session";

export const rootRoute = createRootRoute({
  component: () => (
    <ModalsProvider>
      <Outlet />
    </ModalsProvider>
  ),
});

/** The parent of every screen that needs a sign-in. */
export const appRoute = createRoute({
  getParentRoute: () => rootRoute,
  id: "app",
  component: Shell,
  beforeLoad: async ({ location }) => {
    const session = await queryClient.ensureQueryData(sessionQuery);
    if (!session.user) {
      throw redirect({ to: "/sign-in", search: location.href === "/" ? {} : { next: location.href } });
    }
  },
});

/** Makes path parameters numbers. */
export function numeric<Name extends string>(...names: Name[]) {
  const convert =
    <From, To>(to: (value: From) => To) =>
    (params: Record<Name, From>) =>
      Object.fromEntries(names.map((name) => [name, to(params[name])])) as Record<Name, To>;
  return { parse: convert<string, number>(Number), stringify: convert<number, string>(String) };
}

/** Accepts optional numbers in the query string. */
export function numbers<Name extends string>(...names: Name[]) {
  return (search: Record<string, unknown>) =>
    Object.fromEntries(names.map((name) => [name, Number(search[name]) || undefined])) as Partial<Record<Name, number>>;
}
