import { Badge, Group, Progress, Text } from "@mantine/core";
import { IconChecklist } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { api } from "@/api/queries";
import type { DeliveryAssignment } from "@/api/schema";
import { kindOf } from "@/features/tests/kinds";
import { date, t } from "@/i18n";
import { List } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Empty } from "@/ui/Status";

export function AssignmentList({
  filter,
  nextStep,
}: {
  filter?: { class_id?: number; test_id?: number };
  nextStep?: ReactNode;
}) {
  const listing = useListing(25);
  const query = { ...listing.query, ...filter };
  const assignments = api.useQuery(
    "get",
    "/api/v1/assignments",
    { params: { query } },
    { ...steadyRows, refetchInterval: 15_000 },
  );
  return (
    <List
      label={t("Assigned tests")}
      listing={listing}
      result={assignments}
      rowKey={({ id }) => id}
      empty={
        <Empty
          icon={IconChecklist}
          title={t("Nothing is assigned yet")}
          text={t("Results appear here once a class has a test.")}
        >
          {nextStep}
        </Empty>
      }
      columns={[
        {
          title: t("Results"),
          cell: ({ id, test_name, class_name, closed, to_mark }) => (
            <Group gap="xs">
              <TextLink to="/assignments/$assignmentId" params={{ assignmentId: id }} fw={550}>
                {[test_name, class_name].join(" · ")}
              </TextLink>
              {to_mark > 0 && <Badge color="yellow">{t("{{count}} to mark", { count: to_mark })}</Badge>}
              {closed && <Badge color="gray">{t("Closed")}</Badge>}
            </Group>
          ),
        },
        { title: t("Kind"), cell: ({ kind }) => kindOf(kind).label },
        { title: t("Progress"), width: 330, cell: (assignment) => <Turnout assignment={assignment} /> },
        { title: t("Assigned"), cell: ({ created_at }) => date(created_at) },
        {
          title: t("Monitor"),
          header: "",
          cell: ({ id }) => (
            <TextLink to="/assignments/$assignmentId/monitor" params={{ assignmentId: id }}>
              {t("Monitor")}
            </TextLink>
          ),
        },
      ]}
    />
  );
}

export function turnoutText({ finished, started, students }: DeliveryAssignment): string {
  const counts = { finished, students, working: started - finished };
  return started > finished
    ? t("{{finished}} of {{students}} finished, {{working}} started", counts)
    : t("{{finished}} of {{students}} finished", counts);
}

function Turnout({ assignment }: { assignment: DeliveryAssignment }) {
  const share = (count: number) => (100 * count) / Math.max(assignment.students, 1);
  return (
    <Group gap="xs" wrap="nowrap">
      <Progress.Root w={80} flex="none" aria-hidden>
        <Progress.Section withAria={false} value={share(assignment.finished)} />
        <Progress.Section withAria={false} value={share(assignment.started - assignment.finished)} color="brand.3" />
      </Progress.Root>
      <Text size="sm">{turnoutText(assignment)}</Text>
    </Group>
  );
}
