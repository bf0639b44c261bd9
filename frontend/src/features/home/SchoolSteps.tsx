import { api } from "@/api/queries";
import { t } from "@/i18n";
import { Section } from "@/ui/Page";
import { type Step, Steps } from "./Steps";

/** For the first administrator, until they have a colleague. */
export function SchoolSteps() {
  const alone = api.useQuery("get", "/api/v1/colleagues", { params: { query: { per_page: 1 } } }).data?.total === 1;
  const settings = api.useQuery("get", "/api/v1/settings", {}, { enabled: alone }).data;
  if (!alone || !settings) return null;
  const steps: Step[] = [
    {
      title: t("Import your people"),
      text: t("Staff, students and classes, from a spreadsheet or OneRoster."),
      done: false,
      link: { to: "/people/import" },
    },
    {
      title: t("Set the time zone and sign-on"),
      text: t("People can use the school’s Google or Microsoft accounts."),
      done: Boolean(settings.time_zone),
      link: { to: "/settings" },
    },
    {
      title: t("Check the backups"),
      text: t("They are taken every night. Keep a copy on another computer."),
      done: false,
      link: { to: "/system" },
    },
  ];
  return (
    <Section title={t("For a whole school")}>
      <Steps steps={steps} />
    </Section>
  );
}
