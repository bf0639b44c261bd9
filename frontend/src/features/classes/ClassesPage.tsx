import { Button } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconPlus, IconSchool } from "@tabler/icons-react";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { body, client } from "@/api/client";
import { api } from "@/api/queries";
import { useCan } from "@/app/session";
import { t } from "@/i18n";
import { askName } from "@/ui/dialogs";
import { ArchivedSwitch, List } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { ArchiveYear } from "./ArchiveYear";

export function ClassesPage() {
  const listing = useListing();
  const [archived, setArchived] = useState(false);
  const query = { ...listing.query, archived };
  const classes = api.useQuery("get", "/api/v1/classes", { params: { query } }, steadyRows);
  const canArchive = useCan()("classes.manage") && !archived && (classes.data?.total ?? 0) > 1;
  return (
    <Page
      title={t("Classes")}
      actions={
        <>
          {canArchive && (
            <Button
              variant="default"
              onClick={() => modals.open({ title: t("Archive a year"), children: <ArchiveYear /> })}
            >
              {t("Archive a year")}
            </Button>
          )}
          <NewClass label={t("New class")} />
        </>
      }
    >
      <List
        label={t("Classes")}
        listing={listing}
        result={classes}
        rowKey={({ id }) => id}
        filters={<ArchivedSwitch value={archived} onChange={setArchived} />}
        empty={
          <Empty icon={IconSchool} title={archived ? t("Nothing is archived") : t("No classes yet")}>
            {!archived && <NewClass label={t("Create your first class")} />}
          </Empty>
        }
        columns={[
          {
            title: t("Name"),
            cell: ({ id, name }) => (
              <TextLink to="/classes/$classId" params={{ classId: id }} fw={550}>
                {name}
              </TextLink>
            ),
          },
          { title: t("Students"), cell: ({ students }) => students },
          { title: t("Teachers"), cell: ({ teachers }) => teachers.map(({ name }) => name).join(", ") },
        ]}
      />
    </Page>
  );
}

function NewClass({ label }: { label: string }) {
  const navigate = useNavigate();
  if (!useCan()("classes.manage")) return null;
  const save = async (name: string) => {
    const { id } = await body(client.POST("/api/v1/classes", { body: { name } }));
    await navigate({ to: "/classes/$classId", params: { classId: id } });
  };
  return (
    <Button
      leftSection={<IconPlus size={16} />}
      onClick={() => askName({ title: t("New class"), submit: t("Create"), save })}
    >
      {label}
    </Button>
  );
}
