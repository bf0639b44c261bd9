import { Select, Switch } from "@mantine/core";
import { api } from "@/api/queries";
import { t } from "@/i18n";
import { Page, Section } from "@/ui/Page";
import { Providers } from "./Providers";

export function SettingsPage() {
  const settings = api.useSuspenseQuery("get", "/api/v1/settings").data;
  const save = api.useMutation("put", "/api/v1/settings");
  return (
    <Page title={t("School settings")} subtitle={t("A change applies at once, and goes into the audit log.")}>
      <Section
        title={t("Time zone")}
        hint={t("Tests open and close by the clocks of this zone, wherever a teacher or student is.")}
      >
        <Select
          aria-label={t("Time zone")}
          placeholder={t("None: each computer’s own")}
          maw={380}
          searchable
          allowDeselect
          data={[...new Set([settings.time_zone ?? "UTC", "UTC", ...Intl.supportedValuesOf("timeZone")])]
            .sort()
            .map((value) => ({ value, label: value.replaceAll("_", " ") }))}
          value={settings.time_zone ?? null}
          onChange={(zone) => save.mutate({ body: { ...settings, time_zone: zone ?? undefined } })}
        />
      </Section>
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
      <Providers />
    </Page>
  );
}
