import { Badge, Button, Group, PasswordInput, Stack, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { api } from "@/api/queries";
import { useIsStaff, useSession } from "@/app/session";
import { dateTime, t } from "@/i18n";
import { notify, showIn } from "@/ui/notify";
import { Page, Section } from "@/ui/Page";
import { Tokens } from "./Tokens";

export function AccountPage() {
  const { user } = useSession();
  const isStaff = useIsStaff();
  return (
    <Page title={t("My account")} subtitle={[user?.name, user?.username, user?.department].filter(Boolean).join(" · ")}>
      {user?.has_password && <ChangePassword />}
      <SignIns />
      {isStaff && <Tokens />}
    </Page>
  );
}

function ChangePassword() {
  const form = useForm({ initialValues: { current: "", password: "" } });
  const change = api.useMutation("put", "/api/v1/account/password", {
    onSuccess: () => {
      form.reset();
      notify(t("Your password is changed, and you are signed out everywhere else."));
    },
    onError: showIn(form),
  });
  return (
    <Section title={t("Password")}>
      <form onSubmit={form.onSubmit((body) => change.mutate({ body }))}>
        <Stack maw={360}>
          <PasswordInput
            label={t("Current password")}
            autoComplete="current-password"
            {...form.getInputProps("current")}
          />
          <PasswordInput
            label={t("New password")}
            description={t("At least 10 characters.")}
            autoComplete="new-password"
            {...form.getInputProps("password")}
          />
          <Button type="submit" w="fit-content" loading={change.isPending}>
            {t("Change password")}
          </Button>
        </Stack>
      </form>
    </Section>
  );
}

function SignIns() {
  const signIns = api.useSuspenseQuery("get", "/api/v1/account/sign-ins").data;
  const end = api.useMutation("delete", "/api/v1/account/sign-ins");
  return (
    <Section
      title={t("Where I am signed in")}
      actions={
        <Button variant="default" disabled={signIns.length < 2} onClick={() => end.mutate({})}>
          {t("Sign out everywhere else")}
        </Button>
      }
    >
      {signIns.map(({ id, created_at, browser, current }) => (
        <div key={id}>
          <Group gap="xs">
            <Text size="sm">{t("Since {{time}}", { time: dateTime(created_at) })}</Text>
            {current && <Badge>{t("Here")}</Badge>}
          </Group>
          <Text size="xs" c="dimmed">
            {browser}
          </Text>
        </div>
      ))}
    </Section>
  );
}
