import { Button, Group, Text } from "@mantine/core";
import { api, byId } from "@/api/queries";
import type { BlueprintExamSettings, DeliveryMonitor, DeliveryReleased } from "@/api/schema";
import { t } from "@/i18n";
import { confirm } from "@/ui/dialogs";
import { Section } from "@/ui/Page";

function standing(shown: boolean, rule: BlueprintExamSettings["keys"]): string {
  if (shown) return t("Shown to each student who has finished.");
  if (rule === "at_once") return t("Hidden until the scores are shown.");
  return rule === "all_finished"
    ? t("Hidden until every assigned student, in any class, has finished or can no longer begin.")
    : t("Hidden until you release them.");
}

export function ReleasePanel({ monitor: { assignment, exam, released, can_manage } }: { monitor: DeliveryMonitor }) {
  const release = api.useMutation("put", "/api/v1/assignments/{id}/release");
  const set = (body: DeliveryReleased) => release.mutate({ ...byId(assignment.id), body });
  const releaseKeys = () =>
    confirm({
      title: t("Release the keys?"),
      text: t("Students of this class who have finished will see the right answers, even if others have yet to begin."),
      submit: t("Release"),
      onConfirm: () => set({ scores: true, keys: true }),
    });
  const rows = [
    {
      name: t("Scores and comments"),
      shown: released.scores,
      rule: exam.scores,
      byHand: assignment.scores_released,
      label: assignment.scores_released ? t("Take scores back") : t("Release scores"),
      toggle: () => set({ scores: !assignment.scores_released, keys: false }),
    },
    {
      name: t("Keys and feedback"),
      shown: released.keys,
      rule: exam.keys,
      byHand: assignment.keys_released,
      label: assignment.keys_released ? t("Take keys back") : t("Release keys"),
      toggle: assignment.keys_released ? () => set({ scores: true, keys: false }) : releaseKeys,
    },
  ];
  return (
    <Section title={t("What students see")}>
      {rows.map(({ name, shown, rule, byHand, label, toggle }) => (
        <Group key={name} gap="xs">
          <Text size="sm" fw={600} w={170}>
            {name}
          </Text>
          <Text size="sm" flex={1} miw={200}>
            {standing(shown, rule)}
          </Text>
          {can_manage && (byHand || !shown) && (
            <Button size="xs" variant="default" onClick={toggle}>
              {label}
            </Button>
          )}
        </Group>
      ))}
    </Section>
  );
}
