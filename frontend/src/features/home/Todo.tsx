import { Group, Text, ThemeIcon } from "@mantine/core";
import {
  type Icon,
  IconChartDots,
  IconClockExclamation,
  IconDatabaseExclamation,
  IconEyeCheck,
  IconId,
  IconKey,
  IconPencil,
  IconTextPlus,
  IconTimeline,
} from "@tabler/icons-react";
import type { LinkProps } from "@tanstack/react-router";
import { api } from "@/api/queries";
import type { Todo as Entry } from "@/api/schema";
import { plural, t } from "@/i18n";
import { TextLink } from "@/ui/links";
import { Section } from "@/ui/Page";

const kinds: Record<Entry["kind"], (entry: Entry) => [Icon, string, LinkProps]> = {
  backup: () => [IconDatabaseExclamation, t("Find out why the backups have stopped"), { to: "/system" }],
  late_answers: ({ id, count }) => [
    IconClockExclamation,
    plural(count, "Accept or decline {{count}} late answer", "Accept or decline {{count}} late answers"),
    { to: "/assignments/$assignmentId/monitor", params: { assignmentId: id } },
  ],
  marking: ({ id, count }) => [
    IconPencil,
    plural(count, "Mark {{count}} answer", "Mark {{count}} answers"),
    { to: "/assignments/$assignmentId/marking", params: { assignmentId: id } },
  ],
  cards: ({ id, count }) => [
    IconId,
    plural(count, "Make a sign-in card for {{count}} student", "Make sign-in cards for {{count}} students"),
    { to: "/classes/$classId/cards", params: { classId: id } },
  ],
  behind: ({ id }) => [
    IconTimeline,
    t("See who is falling behind, and assign practice"),
    { to: "/classes/$classId/knowledge", params: { classId: id } },
  ],
  calibration: ({ id, count }) => [
    IconChartDots,
    plural(
      count,
      "Look over the new calibration of {{count}} item",
      "Look over the new calibration of {{count}} items",
    ),
    { to: "/banks/$bankId/calibration", params: { bankId: id } },
  ],
  review: ({ count }) => [
    IconEyeCheck,
    plural(count, "Review {{count}} item", "Review {{count}} items"),
    { to: "/review" },
  ],
  drafts: ({ id, count }) => [
    IconTextPlus,
    plural(count, "Finish reviewing {{count}} gap", "Finish reviewing {{count}} gaps"),
    { to: "/gap-fill/exercises/$exerciseId", params: { exerciseId: id } },
  ],
  passwords: ({ count }) => [
    IconKey,
    plural(count, "Give {{count}} member of staff a password", "Give {{count}} members of staff a password"),
    { to: "/people" },
  ],
};

/** What waits for a member of staff. */
export function Todo({ only }: { only?: Entry["kind"] }) {
  const all = api.useQuery("get", "/api/v1/todo", {}, { refetchInterval: 30_000 }).data ?? [];
  const entries = all.filter(({ kind }) => !only || kind === only);
  if (entries.length === 0) return null;
  return (
    <Section title={t("To do now")}>
      {entries.map((entry) => {
        const [Picture, label, link] = kinds[entry.kind](entry);
        return (
          <Group key={`${entry.kind} ${entry.id}`} gap="sm" wrap="nowrap">
            <ThemeIcon variant="light" radius="xl" color={entry.kind === "backup" ? "red" : undefined}>
              <Picture size={17} />
            </ThemeIcon>
            <TextLink {...link} fw={550}>
              {label}
              <Text span size="sm" c="dimmed" ms="xs" dir="auto">
                {` ${entry.name}`}
              </Text>
            </TextLink>
          </Group>
        );
      })}
    </Section>
  );
}
