import { Button, PasswordInput, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { api } from "@/api/queries";
import { useSession } from "@/app/session";
import { t } from "@/i18n";
import { ButtonLink } from "@/ui/links";
import { showIn } from "@/ui/notify";
import { Doorway, enter } from "./Doorway";

export function SetupPage() {
  const form = useForm({ initialValues: { name: "", username: "", password: "" } });
  const setUp = api.useMutation("post", "/api/v1/session/setup", {
    meta: { quiet: true },
    onSuccess: () => enter(),
    onError: showIn(form),
  });
  if (!useSession().needs_setup) {
    return (
      <Doorway title={t("This school is set up")}>
        <ButtonLink to="/">{t("Go to Ogive")}</ButtonLink>
      </Doorway>
    );
  }
  return (
    <Doorway title={t("Welcome to Ogive")}>
      <Text size="sm" c="dimmed">
        {t("Create the first administrator. This account can also teach, and add other people.")}
      </Text>
      <form onSubmit={form.onSubmit((values) => setUp.mutate({ body: { ...values, token: location.hash.slice(1) } }))}>
        <Stack>
          <TextInput label={t("Your name")} autoComplete="name" {...form.getInputProps("name")} />
          <TextInput
            label={t("Username")}
            autoComplete="username"
            autoCapitalize="off"
            {...form.getInputProps("username")}
          />
          <PasswordInput
            label={t("Password")}
            description={t("At least 10 characters.")}
            autoComplete="new-password"
            {...form.getInputProps("password")}
          />
          <Button type="submit" size="md" loading={setUp.isPending}>
            {t("Create the account")}
          </Button>
        </Stack>
      </form>
    </Doorway>
  );
}
