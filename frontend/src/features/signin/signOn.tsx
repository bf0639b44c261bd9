import { Alert, Button, Divider } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { client, messageOf } from "@/api/client";
import { api } from "@/api/queries";
import type { SignonChoice } from "@/api/schema";
import { t } from "@/i18n";
import { ButtonLink } from "@/ui/links";
import { Waiting } from "@/ui/Status";
import { Doorway, enter } from "./Doorway";
import { redirectUri } from "./redirectUri";

const nextKey = "after-sign-on";

export function ProviderButtons({ providers, next = "/" }: { providers: SignonChoice[]; next?: string }) {
  const begin = api.useMutation("post", "/api/v1/session/sign-on", {
    meta: { quiet: true },
    onSuccess: ({ address }) => {
      sessionStorage.setItem(nextKey, next);
      location.assign(address);
    },
  });
  if (providers.length === 0) return null;
  return (
    <>
      {providers.map(({ id, name }) => (
        <Button
          key={id}
          size="md"
          variant="default"
          onClick={() => begin.mutate({ body: { provider_id: id, redirect_uri: redirectUri } })}
        >
          {t("Sign in with {{provider}}", { provider: name })}
        </Button>
      ))}
      <Divider label={t("or")} />
    </>
  );
}

/** Where a provider sends the browser back to. */
export function SignOnPage() {
  const back = new URLSearchParams(location.search);
  const [code, state] = [back.get("code") ?? "", back.get("state") ?? ""];
  // A query, so that the code is sent once however often this renders.
  const { error } = useQuery({
    queryKey: ["sign-on", code],
    enabled: code !== "",
    retry: false,
    refetchOnWindowFocus: false,
    queryFn: async () => {
      await client.POST("/api/v1/session/sign-on/return", { body: { code, state, redirect_uri: redirectUri } });
      enter(sessionStorage.getItem(nextKey) ?? undefined);
      return true;
    },
  });
  if (code && !error) return <Waiting />;
  return (
    <Doorway title={t("You are not signed in")}>
      <Alert color="red">{error ? messageOf(error) : t("The sign-in was cancelled or refused.")}</Alert>
      <ButtonLink to="/sign-in">{t("Try again")}</ButtonLink>
    </Doorway>
  );
}
