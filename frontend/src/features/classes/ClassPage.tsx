import { Alert } from "@mantine/core";
import { client } from "@/api/client";
import { api, byId } from "@/api/queries";
import { useCan } from "@/app/session";
import { AssignmentList } from "@/features/results/AssignmentList";
import { plural, t } from "@/i18n";
import { askName } from "@/ui/dialogs";
import { ButtonLink } from "@/ui/links";
import { MoreMenu } from "@/ui/MoreMenu";
import { Page } from "@/ui/Page";
import { RouteTabs } from "@/ui/RouteTabs";
import { useClass } from "./useClass";

export function ClassPage() {
  const { id, name, archived, students, teachers, own, manageable } = useClass();
  const can = useCan();
  const params = { classId: id };
  const update = api.useMutation("put", "/api/v1/classes/{id}");
  const rename = () =>
    askName({
      title: t("Rename"),
      submit: t("Save"),
      initial: name,
      save: (typed) => client.PUT("/api/v1/classes/{id}", { ...byId(id), body: { name: typed, archived } }),
    });
  const toggleArchived = () => update.mutate({ ...byId(id), body: { name, archived: !archived } });
  return (
    <Page
      title={name}
      back={{ label: t("Classes"), link: { to: "/classes" } }}
      subtitle={[
        plural(students, "{{count}} student", "{{count}} students"),
        ...teachers.map((teacher) => teacher.name),
      ].join(" · ")}
      actions={
        <>
          {own && !archived && can("tests.assign") && (
            <ButtonLink to="/tests/new" search={{ class: id }} variant="default">
              {t("New test")}
            </ButtonLink>
          )}
          {manageable && (
            <MoreMenu
              of={name}
              actions={[
                { label: t("Rename"), onClick: rename },
                { label: archived ? t("Restore") : t("Archive"), onClick: toggleArchived },
              ]}
            />
          )}
        </>
      }
    >
      {archived && (
        <Alert color="yellow">{t("This class is archived, so its tests are closed. Results are kept.")}</Alert>
      )}
      <RouteTabs
        tabs={[
          { label: t("Students"), link: { to: "/classes/$classId", params } },
          { label: t("Tests"), link: { to: "/classes/$classId/tests", params } },
          { label: t("Knowledge"), link: { to: "/classes/$classId/knowledge", params } },
          { label: t("Gradebook"), link: { to: "/classes/$classId/gradebook", params } },
          manageable && { label: t("Sign-in cards"), link: { to: "/classes/$classId/cards", params } },
          { label: t("Teachers"), link: { to: "/classes/$classId/teachers", params } },
        ]}
      />
    </Page>
  );
}

export function ClassTestsTab() {
  return <AssignmentList filter={{ class_id: useClass().id }} />;
}
