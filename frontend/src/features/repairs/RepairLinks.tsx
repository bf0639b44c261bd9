import { Group } from "@mantine/core";
import { api } from "@/api/queries";
import { useCan } from "@/app/session";
import { t } from "@/i18n";
import { ButtonLink } from "@/ui/links";

/** Leads from an item to regrading it, in the latest assignments that asked it. */
export function RepairLinks({ itemId }: { itemId: number }) {
  const enabled = useCan()("tests.assign");
  const query = { item_id: itemId, per_page: 6 };
  const assignments = api.useQuery("get", "/api/v1/assignments", { params: { query } }, { enabled }).data?.rows ?? [];
  return (
    <Group gap="xs">
      {assignments.map(({ id, test_name, class_name }) => (
        <ButtonLink
          key={id}
          size="xs"
          variant="default"
          to="/assignments/$assignmentId/items/$itemId"
          params={{ assignmentId: id, itemId }}
        >
          {t("Repair in {{test}} · {{class}}", { test: test_name, class: class_name })}
        </ButtonLink>
      ))}
    </Group>
  );
}
