import { Alert, Button, Group, SegmentedControl, Text } from "@mantine/core";
import { IconEqual } from "@tabler/icons-react";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { useState } from "react";
import { messageOf } from "@/api/client";
import { api, byId, queryClient } from "@/api/queries";
import { plural, t } from "@/i18n";
import { List } from "@/ui/List";
import { pageOf, steadyRows, useListing } from "@/ui/listing";
import { notifyError } from "@/ui/notify";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { backTo, markInWords, useReport } from "./report";
import { SetupFields, withFeeds } from "./SetupFields";

/** Changes a column's version or its sources, showing each grade that would change. */
export function SetupPage() {
  const report = useReport();
  const { column } = report;
  const { version } = useSearch({ strict: false });
  const navigate = useNavigate();
  const behind = report.latest_version > report.setup.version;
  const latest = api.useQuery("get", "/api/v1/rubrics/{id}", byId(report.setup.rubric_id), { enabled: behind }).data;
  const followed =
    version && behind && latest ? latest : { definition: report.definition, version: report.setup.version };
  const feeds = api.useSuspenseQuery("get", "/api/v1/terms/{id}/rubric-feeds", byId(column.term_id)).data;
  const choices = feeds.filter(({ feed }) => feed.kind !== "column" || feed.id !== column.id);
  const [chosen, setChosen] = useState(report.setup);
  const setup = withFeeds({ ...chosen, version: followed.version }, followed.definition.criteria, choices);
  const preview = api.useQuery(
    "post",
    "/api/v1/rubric-columns/{id}/preview",
    { ...byId(column.id), body: setup },
    steadyRows,
  );
  const back = backTo(report);
  const apply = api.useMutation("put", "/api/v1/rubric-columns/{id}", {
    onSuccess: () => navigate(back.link),
    onError(error) {
      notifyError(error);
      void queryClient.invalidateQueries();
    },
  });
  const listing = useListing();
  const differences = preview.data;
  const versions = [report.setup.version, report.latest_version].map((number) => ({
    value: number,
    label: t("Version {{version}}", { version: number }),
  }));
  const chooseVersion = (number: number) =>
    navigate({
      to: "/rubric-columns/$columnId/setup",
      params: { columnId: column.id },
      search: { version: number === report.setup.version ? undefined : number },
      replace: true,
    });
  return (
    <Page
      title={t("Set-up and differences")}
      back={back}
      subtitle={
        column.released
          ? t("Students see these grades. None changes until you accept it.")
          : t("Nothing changes until you accept it.")
      }
      actions={
        <Button
          loading={apply.isPending}
          disabled={!differences || preview.isPlaceholderData}
          onClick={() => apply.mutate({ ...byId(column.id), body: { setup, accepted: differences } })}
        >
          {differences?.length
            ? plural(differences.length, "Accept {{count}} changed grade", "Accept {{count}} changed grades")
            : t("Save")}
        </Button>
      }
    >
      {behind && (
        <Group>
          <Text size="sm">{t("Grade by")}</Text>
          <SegmentedControl
            aria-label={t("Grade by")}
            data={versions}
            value={followed.version}
            onChange={chooseVersion}
          />
        </Group>
      )}
      <SetupFields
        setup={setup}
        criteria={followed.definition.criteria}
        choices={choices}
        onChange={(changed) => setChosen({ ...changed, feeds: { ...chosen.feeds, ...changed.feeds } })}
      />
      {preview.error ? (
        <Alert color="red">{messageOf(preview.error)}</Alert>
      ) : (
        <List
          label={t("Grades that would change")}
          listing={listing}
          result={{ data: differences && pageOf(differences, listing, ({ name }) => name ?? "") }}
          rowKey={({ student_id }) => student_id}
          empty={
            <Empty icon={IconEqual} title={t("No grade would change")} text={t("Overrides always stay as they are.")} />
          }
          columns={[
            { title: t("Student"), cell: ({ name }) => name },
            { title: t("Now"), cell: ({ held }) => markInWords(held) },
            { title: t("Would be"), cell: ({ computed }) => <b>{markInWords(computed)}</b> },
          ]}
        />
      )}
    </Page>
  );
}
