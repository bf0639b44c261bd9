import { useTermPage } from "@/features/gradebook/useTerm";
import { t } from "@/i18n";
import { ButtonLink } from "@/ui/links";
import { Page } from "@/ui/Page";
import { ImportFlow } from "./ImportFlow";

export function ImportMarksPage() {
  const { grid, subtitle, back } = useTermPage();
  return (
    <Page title={t("Import marks")} subtitle={subtitle} back={back}>
      <ImportFlow
        termId={grid.term.id}
        hint={t(
          "An Excel workbook, old or new, a CSV file, or an export from Canvas, Moodle or Blackboard. You see what it will do before anything is stored.",
        )}
        existing={grid.columns.filter(({ source }) => !source).map(({ name }) => name)}
        onward={<ButtonLink {...back.link}>{t("Open the gradebook")}</ButtonLink>}
      />
    </Page>
  );
}

export function ImportPeoplePage() {
  return (
    <Page title={t("Import people")} back={{ label: t("People"), link: { to: "/people" } }}>
      <ImportFlow
        hint={t(
          "A list of students or staff in Excel or CSV, perhaps with their IDs, classes and roles, or a OneRoster package. You see what it will do before anything is stored.",
        )}
        onward={<ButtonLink to="/people">{t("See the people")}</ButtonLink>}
      />
    </Page>
  );
}
