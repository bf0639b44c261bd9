import { Alert, Button, Stack } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useNavigate, useParams } from "@tanstack/react-router";
import { type FormEvent, useState } from "react";
import { client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { BlueprintDraft, BlueprintTest, DeliveryAudience, DeliveryWindow } from "@/api/schema";
import { Todo } from "@/features/home/Todo";
import { WindowInput } from "@/features/monitor/WindowInput";
import { AssignmentList } from "@/features/results/AssignmentList";
import { t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { ButtonLink } from "@/ui/links";
import { MoreMenu } from "@/ui/MoreMenu";
import { Page } from "@/ui/Page";
import { AudienceInput } from "./AudienceInput";
import { kindOf } from "./kinds";
import { TestForm } from "./TestForm";

function useTest(): BlueprintTest {
  const { testId = 0 } = useParams({ strict: false });
  return api.useSuspenseQuery("get", "/api/v1/tests/{id}", byId(testId)).data;
}

export function TestPage() {
  const test = useTest();
  const archive = api.useMutation("patch", "/api/v1/tests/{id}");
  const toggleArchived = () => archive.mutate({ ...byId(test.id), body: { archived: !test.archived } });
  const assign = () =>
    modals.open({
      title: t("Assign {{name}}", { name: test.name }),
      size: "lg",
      children: <AssignForm testId={test.id} />,
    });
  return (
    <Page
      title={test.name}
      back={{ label: t("Tests"), link: { to: "/tests" } }}
      subtitle={[kindOf(test.kind).label, test.bank_name].join(" · ")}
      actions={
        <>
          {test.kind !== "practice" && (
            <ButtonLink to="/tests/$testId/analysis" params={{ testId: test.id }} variant="default">
              {t("Analysis")}
            </ButtonLink>
          )}
          <ButtonLink to="/tests/$testId/settings" params={{ testId: test.id }} variant="default">
            {t("Settings")}
          </ButtonLink>
          {!test.archived && <Button onClick={assign}>{t("Assign")}</Button>}
          <MoreMenu
            of={test.name}
            actions={[{ label: test.archived ? t("Restore") : t("Archive"), onClick: toggleArchived }]}
          />
        </>
      }
    >
      {test.archived && (
        <Alert color="yellow">{t("This test is archived, so students cannot take it. Results are kept.")}</Alert>
      )}
      <Todo only="cards" />
      <AssignmentList
        filter={{ test_id: test.id }}
        nextStep={<Button onClick={assign}>{t("Assign it to a class")}</Button>}
      />
    </Page>
  );
}

function AssignForm({ testId }: { testId: number }) {
  const [audiences, setAudiences] = useState<DeliveryAudience[]>([]);
  const [times, setTimes] = useState<DeliveryWindow>({});
  const assign = api.useMutation("post", "/api/v1/tests/{id}/assignments", { onSuccess: modals.closeAll });
  function submit(event: FormEvent) {
    event.preventDefault();
    assign.mutate({ ...byId(testId), body: { audiences: audiences.map((audience) => ({ ...audience, ...times })) } });
  }
  return (
    <form onSubmit={submit}>
      <Stack gap="xs">
        <AudienceInput value={audiences} onChange={setAudiences} />
        <WindowInput value={times} onChange={setTimes} />
        <DialogButtons submit={t("Assign")} busy={assign.isPending} disabled={audiences.length === 0} />
      </Stack>
    </form>
  );
}

export function TestSettingsPage() {
  const { id, bank_id, name, kind, settings } = useTest();
  const navigate = useNavigate();
  const [draft, setDraft] = useState<BlueprintDraft>({ bank_id, name, kind, settings });
  const link = { to: "/tests/$testId", params: { testId: id } } as const;
  async function save(complete: BlueprintDraft) {
    await client.PUT("/api/v1/tests/{id}", { ...byId(id), body: complete });
    await navigate(link);
  }
  return (
    <Page
      title={t("Settings")}
      back={{ label: name, link }}
      subtitle={t(
        "Changes apply to attempts that have not begun. Those to release and to which attempt counts apply to all.",
      )}
    >
      <TestForm draft={draft} onChange={setDraft} save={save} submit={t("Save")} />
    </Page>
  );
}
