import { Button, Group, NumberInput, Stack, Text } from "@mantine/core";
import { IconFileSpreadsheet } from "@tabler/icons-react";
import { useParams } from "@tanstack/react-router";
import { useState } from "react";
import { api, byId } from "@/api/queries";
import type { PaperOverview } from "@/api/schema";
import { plural, t } from "@/i18n";
import { confirm } from "@/ui/dialogs";
import { List } from "@/ui/List";
import { ButtonLink, TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { Page, Section } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { ResultsUpload } from "./ResultsUpload";

/** A fixed test on paper: its forms, and their results. */
export function PaperPage() {
  const { assignmentId } = useParams({ from: "/app/assignments/$assignmentId/paper" });
  const paper = api.useSuspenseQuery("get", "/api/v1/assignments/{id}/paper", byId(assignmentId)).data;
  const { assignment, forms } = paper;
  const [count, setCount] = useState<string | number>(2);
  const add = api.useMutation("post", "/api/v1/assignments/{id}/paper/forms");
  return (
    <Page
      title={t("On paper")}
      subtitle={`${assignment.test_name} · ${assignment.class_name}`}
      back={{ label: t("Results"), link: { to: "/assignments/$assignmentId", params: { assignmentId } } }}
    >
      <Stack gap="lg" maw={820}>
        <Section
          title={t("Forms")}
          hint={t(
            "Each form makes its own random draws, and shuffles what the test shuffles. Once made, it never changes.",
          )}
          actions={
            forms.length > 0 && (
              <ButtonLink to="/assignments/$assignmentId/paper/print" params={{ assignmentId }}>
                {t("Print forms and keys")}
              </ButtonLink>
            )
          }
        >
          {forms.length > 0 && (
            <Text fw={600}>
              {plural(forms.length, "Form {{labels}}", "Forms {{labels}}", {
                labels: forms.map(({ label }) => label).join(", "),
              })}
            </Text>
          )}
          {!assignment.closed && (
            <Text size="sm">
              {t("Students can also open this test on screen. To give it only on paper, close it from its results.")}
            </Text>
          )}
          <Group align="flex-end" gap="xs">
            <NumberInput
              label={t("How many")}
              w={100}
              min={1}
              max={26}
              allowDecimal={false}
              value={count}
              onChange={setCount}
            />
            <Button
              variant={forms.length > 0 ? "default" : "filled"}
              loading={add.isPending}
              disabled={!Number(count)}
              onClick={() => add.mutate({ ...byId(assignmentId), body: { count: Number(count) } })}
            >
              {forms.length > 0 ? t("Make more forms") : t("Make forms")}
            </Button>
          </Group>
        </Section>
        {forms.length > 0 && (
          <>
            <ResultsUpload paper={paper} />
            <Entered paper={paper} />
          </>
        )}
      </Stack>
    </Page>
  );
}

function Entered({ paper: { assignment, entered } }: { paper: PaperOverview }) {
  const listing = useListing();
  const remove = api.useMutation("delete", "/api/v1/assignments/{id}/paper/results/{attempt_id}");
  return (
    <List
      label={t("Entered papers")}
      listing={listing}
      result={{ data: pageOf(entered, listing, ({ student_name }) => student_name) }}
      rowKey={({ attempt_id }) => attempt_id}
      empty={
        <Empty
          icon={IconFileSpreadsheet}
          title={t("No paper is entered yet")}
          text={t("Fill in the blank sheet, and choose it above.")}
        />
      }
      columns={[
        {
          title: t("Student"),
          cell: ({ attempt_id, student_name }) => (
            <TextLink to="/attempts/$attemptId" params={{ attemptId: attempt_id }}>
              {student_name}
            </TextLink>
          ),
        },
        { title: t("Form"), cell: ({ form }) => form },
        {
          title: t("Remove"),
          header: "",
          width: 110,
          cell: ({ attempt_id, student_name }) => (
            <Button
              size="compact-sm"
              variant="subtle"
              aria-label={t("Remove the paper of {{name}}", { name: student_name })}
              onClick={() =>
                confirm({
                  title: t("Remove the paper of {{name}}", { name: student_name }),
                  text: t("Its result leaves the gradebook, with any comments. You can enter it again from a sheet."),
                  submit: t("Remove"),
                  onConfirm: () => remove.mutate({ params: { path: { id: assignment.id, attempt_id } } }),
                })
              }
            >
              {t("Remove")}
            </Button>
          ),
        },
      ]}
    />
  );
}
