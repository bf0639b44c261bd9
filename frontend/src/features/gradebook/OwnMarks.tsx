import { Paper, Stack } from "@mantine/core";
import { IconReport } from "@tabler/icons-react";
import { api } from "@/api/queries";
import { t } from "@/i18n";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import classes from "./Gradebook.module.css";
import { ReportSheet } from "./ReportSheet";

export function OwnMarksPage() {
  const reports = api.useSuspenseQuery("get", "/api/v1/me/marks").data;
  return (
    <Page title={t("My marks")} back={{ label: t("Home"), link: { to: "/" } }}>
      {reports.length === 0 && (
        <Paper>
          <Empty
            icon={IconReport}
            title={t("No marks yet")}
            text={t("Marks appear here when your teacher releases them.")}
          />
        </Paper>
      )}
      <Stack className={classes.pages}>
        {reports.map((report) => (
          <ReportSheet key={report.term_id} report={report} heading={report.class_name} />
        ))}
      </Stack>
    </Page>
  );
}
