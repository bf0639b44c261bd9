import { Group, Progress, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconUsers } from "@tabler/icons-react";
import type { DeliveryMonitor, DeliverySeat } from "@/api/schema";
import { Tag } from "@/features/results/standing";
import { t } from "@/i18n";
import { List } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { pageOf, useListing } from "@/ui/listing";
import { MoreMenu } from "@/ui/MoreMenu";
import { Empty } from "@/ui/Status";
import { ArrangementForm } from "./dialogs";
import { useInterventions } from "./useInterventions";
import { useZone, windowText } from "./WindowInput";

export const underWay = ({ status }: DeliverySeat) => status !== "not_started" && status !== "finished";

export function Seats({ monitor: { assignment, seats, can_manage } }: { monitor: DeliveryMonitor }) {
  const listing = useListing(100);
  const zone = useZone();
  const act = useInterventions(assignment.id);
  const menu = (seat: DeliverySeat) => (
    <MoreMenu
      inRow
      of={seat.name}
      actions={[
        underWay(seat) && seat.timed && { label: t("Add time"), onClick: () => act.addTime(seat) },
        underWay(seat) && seat.status !== "paused" && { label: t("Pause"), onClick: () => act.pause(seat) },
        seat.status === "paused" && { label: t("Resume"), onClick: () => act.resume(seat) },
        underWay(seat) && { label: t("Hand in"), onClick: () => act.submit(seat) },
        seat.can_reopen && { label: t("Reopen"), onClick: () => act.reopen(seat) },
        {
          label: t("Extra time or another date"),
          onClick: () =>
            modals.open({ title: seat.name, size: "lg", children: <ArrangementForm id={assignment.id} seat={seat} /> }),
        },
      ]}
    />
  );
  return (
    <List
      label={t("Students")}
      listing={listing}
      result={{ data: pageOf(seats, listing, ({ name }) => name) }}
      rowKey={({ student_id }) => student_id}
      empty={<Empty icon={IconUsers} title={t("Nobody in the class has this test")} />}
      columns={[
        { title: t("Student"), cell: (seat) => <Student seat={seat} zone={zone} /> },
        { title: t("Status"), cell: (seat) => <Status seat={seat} /> },
        { title: t("Answered"), cell: (seat) => <Answered seat={seat} fixed={assignment.kind === "fixed"} /> },
        { title: t("Time left"), cell: ({ seconds_left }) => seconds_left !== undefined && duration(seconds_left) },
        ...(can_manage ? [{ title: t("Actions"), header: "", width: 48, cell: menu }] : []),
      ]}
    />
  );
}

function duration(seconds: number): string {
  if (seconds < 60) return t("{{seconds}} s", { seconds });
  const minutes = Math.round(seconds / 60);
  if (minutes < 120) return t("{{minutes}} min", { minutes });
  const hours = Math.round(minutes / 60);
  return hours < 48 ? t("{{hours}} h", { hours }) : t("{{days}} days", { days: Math.round(hours / 24) });
}

function Student({ seat: { name, attempt_id, own }, zone }: { seat: DeliverySeat; zone?: string }) {
  const notes = [
    own.extra_percent && t("{{percent}}% extra time", { percent: own.extra_percent }),
    own.extra_minutes && t("{{minutes}} min extra", { minutes: own.extra_minutes }),
    windowText(own, zone),
  ];
  return (
    <>
      {attempt_id ? (
        <TextLink to="/attempts/$attemptId" params={{ attemptId: attempt_id }}>
          {name}
        </TextLink>
      ) : (
        name
      )}
      <Text size="xs" c="dimmed">
        {notes.filter(Boolean).join(" · ")}
      </Text>
    </>
  );
}

function Status({ seat: { status, ended_by, silent_seconds = 0 } }: { seat: DeliverySeat }) {
  switch (status) {
    case "not_started":
      return <Tag tone="none">{t("Not started")}</Tag>;
    case "working":
      return <Tag tone="unsure">{t("Working")}</Tag>;
    case "paused":
      return <Tag tone="none">{t("Paused")}</Tag>;
    case "lost":
      return <Tag tone="bad">{t("No connection for {{time}}", { time: duration(silent_seconds) })}</Tag>;
    case "finished":
      if (ended_by === "teacher") return <Tag tone="good">{t("Handed in by a teacher")}</Tag>;
      return <Tag tone="good">{ended_by === "time" ? t("Time ran out") : t("Finished")}</Tag>;
  }
}

function Answered({ seat: { attempt_id, answered, questions }, fixed }: { seat: DeliverySeat; fixed: boolean }) {
  if (!attempt_id) return null;
  if (questions === 0) return answered;
  const counts = { answered, questions };
  return (
    <Group gap="xs" wrap="nowrap">
      <Progress.Root w={80} flex="none" aria-hidden>
        <Progress.Section withAria={false} value={(100 * answered) / questions} />
      </Progress.Root>
      {fixed ? t("{{answered}} of {{questions}}", counts) : t("{{answered}} of at most {{questions}}", counts)}
    </Group>
  );
}
