import { Alert, Button, PasswordInput, Stack, Tabs, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useLocalStorage } from "@mantine/hooks";
import { useSearch } from "@tanstack/react-router";
import { useEffect, useState } from "react";
import { messageOf } from "@/api/client";
import { api } from "@/api/queries";
import type { DemoAccount } from "@/api/schema";
import { useSession } from "@/app/session";
import { builtinNames } from "@/features/people/roleName";
import { t } from "@/i18n";
import { Doorway, enter } from "./Doorway";
import { ProviderButtons } from "./signOn";

function useEntering() {
  const { next } = useSearch({ from: "/sign-in" });
  return { meta: { quiet: true }, onSuccess: () => enter(next) };
}

export function SignInPage() {
  const session = useSession();
  const { next } = useSearch({ from: "/sign-in" });
  // A card's QR code carries the code in the fragment, which reaches no log.
  const [scanned] = useState(location.hash.slice(1));
  const [oneClick, setOneClick] = useState(session.demo.length > 0 && !scanned);
  if (oneClick) return <DemoDoor accounts={session.demo} onOther={() => setOneClick(false)} />;
  return (
    <Doorway title={t("Sign in")}>
      {session.needs_setup && (
        <Alert color="yellow">
          {t("This school has no administrator yet. Open the set-up link that Ogive printed when it started.")}
        </Alert>
      )}
      <ProviderButtons providers={session.providers} next={next} />
      <Ways scanned={scanned} />
    </Doorway>
  );
}

function Ways({ scanned }: { scanned: string }) {
  const [way, setWay] = useLocalStorage({ key: "sign-in-way", defaultValue: "card", getInitialValueInEffect: false });
  return (
    <Tabs defaultValue={scanned ? "card" : way} onChange={(value) => value && setWay(value)} keepMounted={false}>
      <Tabs.List grow mb="md">
        <Tabs.Tab value="card">{t("With a card")}</Tabs.Tab>
        <Tabs.Tab value="password">{t("With a password")}</Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="card">
        <CardForm scanned={scanned} />
      </Tabs.Panel>
      <Tabs.Panel value="password">
        <PasswordForm />
      </Tabs.Panel>
    </Tabs>
  );
}

function CardForm({ scanned }: { scanned: string }) {
  const form = useForm({ initialValues: { code: scanned } });
  const { mutate, isPending } = api.useMutation("post", "/api/v1/session/card", {
    ...useEntering(),
    onError: (error) => form.setFieldError("code", messageOf(error)),
  });
  useEffect(() => {
    if (scanned) mutate({ body: { code: scanned } });
  }, [scanned, mutate]);
  return (
    <form onSubmit={form.onSubmit((body) => mutate({ body }))}>
      <Stack>
        <TextInput
          label={t("The code on your card")}
          size="lg"
          autoComplete="off"
          autoCapitalize="characters"
          spellCheck={false}
          styles={{ input: { textTransform: "uppercase", letterSpacing: "0.12em" } }}
          {...form.getInputProps("code")}
        />
        <Button type="submit" size="md" loading={isPending}>
          {t("Sign in")}
        </Button>
      </Stack>
    </form>
  );
}

function PasswordForm() {
  const form = useForm({ initialValues: { username: "", password: "" } });
  const signIn = api.useMutation("post", "/api/v1/session/password", {
    ...useEntering(),
    onError: (error) => form.setFieldError("password", messageOf(error)),
  });
  return (
    <form onSubmit={form.onSubmit((body) => signIn.mutate({ body }))}>
      <Stack>
        <TextInput
          label={t("Username")}
          autoComplete="username"
          autoCapitalize="off"
          {...form.getInputProps("username")}
        />
        <PasswordInput label={t("Password")} autoComplete="current-password" {...form.getInputProps("password")} />
        <Button type="submit" size="md" loading={signIn.isPending}>
          {t("Sign in")}
        </Button>
        <Text size="xs" c="dimmed">
          {t("Forgotten it? Your school’s administrator can set a new one.")}
        </Text>
      </Stack>
    </form>
  );
}

function DemoDoor({ accounts, onOther }: { accounts: DemoAccount[]; onOther(): void }) {
  const signIn = api.useMutation("post", "/api/v1/session/demo", useEntering());
  return (
    <Doorway title={t("The sample school")}>
      <Text size="sm" c="dimmed">
        {t("Everyone here is invented, and past attempts are simulated. Choose who to be.")}
      </Text>
      {accounts.map(({ user_id, name, role }, place) => (
        <Button
          key={user_id}
          size="md"
          variant={place === 0 ? "filled" : "default"}
          justify="space-between"
          rightSection={<Text size="sm">{name}</Text>}
          onClick={() => signIn.mutate({ body: { user_id } })}
        >
          {builtinNames[role]}
        </Button>
      ))}
      <Button variant="subtle" onClick={onOther}>
        {t("Sign in with a card or a password")}
      </Button>
    </Doorway>
  );
}
