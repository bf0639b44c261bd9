import { Button, Group, Stack, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { body, client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { DeliveryAudience, Exercise } from "@/api/schema";
import { useCan } from "@/app/session";
import { useOwnClasses } from "@/features/classes/useClass";
import { AudienceInput } from "@/features/tests/AudienceInput";
import { plural, t } from "@/i18n";
import { ButtonLink } from "@/ui/links";
import { notifyError } from "@/ui/notify";

/** Makes a fixed test of an exercise's items, and gives it to classes. */
export function Assign({ exercise, bankId, itemIds }: { exercise: Exercise; bankId: number; itemIds: number[] }) {
  const navigate = useNavigate();
  const can = useCan();
  const classes = useOwnClasses();
  const bank = api.useQuery("get", "/api/v1/banks/{id}", byId(bankId)).data;
  const [audiences, setAudiences] = useState<DeliveryAudience[]>([]);
  const create = useMutation({
    mutationFn: async () => {
      // A passage is worth a point for each gap.
      const entries = itemIds.map((item_id) => ({ item_id, points: exercise.added / itemIds.length }));
      const settings = { form: { sections: [{ entries }] } };
      const test = await body(
        client.POST("/api/v1/tests", { body: { bank_id: bankId, name: exercise.name, kind: "fixed", settings } }),
      );
      if (audiences.length > 0) {
        // The test exists now, so a failure here is put right from its page.
        await client
          .POST("/api/v1/tests/{id}/assignments", { ...byId(test.id), body: { audiences } })
          .catch(notifyError);
      }
      await navigate({ to: "/tests/$testId", params: { testId: test.id } });
    },
  });
  return (
    <Stack>
      <div>
        <Title order={2}>
          {plural(itemIds.length, "{{count}} item is in the bank", "{{count}} items are in the bank")}
        </Title>
        <Text size="sm" c="dimmed">
          {bank?.reviewed
            ? t("In this bank, a colleague must approve them before a test can use them.")
            : t("Give them to a class now, or keep them for later.")}
        </Text>
      </div>
      {can("tests.assign") && <AudienceInput value={audiences} onChange={setAudiences} />}
      <Group justify="flex-end">
        {classes?.length === 0 && can("classes.manage") && (
          <ButtonLink variant="default" to="/classes">
            {t("Add a class")}
          </ButtonLink>
        )}
        <ButtonLink variant="default" to="/banks/$bankId/items" params={{ bankId }}>
          {t("Open the bank")}
        </ButtonLink>
        {can("tests.assign") && (
          <Button
            loading={create.isPending}
            disabled={audiences.some(({ student_ids }) => student_ids?.length === 0)}
            onClick={() => create.mutate()}
          >
            {audiences.length > 0 ? t("Create and assign") : t("Create a test")}
          </Button>
        )}
      </Group>
    </Stack>
  );
}
