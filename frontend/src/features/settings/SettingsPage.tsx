import { Switch } from "@mantine/core";
import { api } from "@/api/queries";
import { t } from "@/i18n";
import { Page, Section } from "@/ui/Page";

export function SettingsPage() {
  const settings = api.useSuspenseQuery("get", "/api/v1/settings").data;
  const save = api.useMutation("put", "/api/v1/settings");
  return (
    <Page title={t("School settings")} subtitle={t("A change applies at once, and goes into the audit log.")}>
      <Section
        title={t("Speech")}
        hint={t(
          "A spoken answer is recognised on the student’s own device where the browser can. Otherwise it is recorded for the teacher to mark.",
        )}
      >
        <Switch
          label={t("Let browsers send students’ speech to their vendor to be recognised")}
          description={t(
            "More answers are marked at once, but children’s voices then leave the school, for Google, Apple or Microsoft.",
          )}
          checked={settings.remote_speech ?? false}
          onChange={(event) => save.mutate({ body: { ...settings, remote_speech: event.currentTarget.checked } })}
        />
      </Section>
    </Page>
  );
}
