import { Button, Table, Text } from "@mantine/core";
import { lazy, Suspense } from "react";
import { api } from "@/api/queries";
import type { Item } from "@/api/schema";
import { difficulties, discriminations, nearest } from "@/features/items/words";
import { t } from "@/i18n";
import { confirm } from "@/ui/dialogs";
import { ButtonLink } from "@/ui/links";
import { Section } from "@/ui/Page";
import { Waiting } from "@/ui/Status";
import { fixed, type Parameter, sourceOf } from "./parts";

// The editor of an item without answers never loads the charts.
const ItemAnalysis = lazy(async () => ({ default: (await import("./ItemAnalysis")).ItemAnalysis }));

function useStanding(item: Item) {
  const params = { path: { id: item.bank_id, item_id: item.id } };
  return { params, ...api.useQuery("get", "/api/v1/banks/{id}/items/{item_id}/calibration", { params }).data };
}

/** The calibrated values that tests use for an item, if there are any. */
export function CalibratedValues({ item, editable }: { item: Item; editable: boolean }) {
  const { in_use: used, params } = useStanding(item);
  const clearing = api.useMutation("delete", "/api/v1/banks/{id}/items/{item_id}/calibration");
  if (!used) return null;
  const { ability, diagnosis } = used;
  const row = (label: string, name: Parameter, value: number, fit = ability.assumed, words = "") => [
    label,
    `${fixed(value)} ${words}`,
    sourceOf(name, item.parameters, { assumed: fit }, used),
  ];
  const clear = () =>
    confirm({
      title: t("Use the values below instead?"),
      text: t("Tests will use them until a calibration is applied to this item again."),
      submit: t("Use them"),
      onConfirm: () => clearing.mutate({ params }),
    });
  const { a, b, c, s } = ability.curve;
  return (
    <Section
      title={t("Calibrated values")}
      hint={t("Tests use these instead of the values below. Changing the wording or the key sets them aside.")}
    >
      <Table
        fz="xs"
        verticalSpacing={3}
        horizontalSpacing={4}
        data={{
          head: [t("Parameter"), t("Value"), t("Source")],
          body: [
            row(t("Difficulty (b)"), "b", b, ability.assumed, nearest(difficulties, b).label),
            row(t("Tells apart (a)"), "a", a, ability.assumed, nearest(discriminations, a).label),
            row(t("Guess (c)"), "c", c),
            row(t("Slip (s)"), "s", s),
            ...(diagnosis
              ? [
                  row(t("Guess in diagnosis"), "c", diagnosis.c, diagnosis.assumed),
                  row(t("Slip in diagnosis"), "s", diagnosis.s, diagnosis.assumed),
                ]
              : []),
          ],
        }}
      />
      {editable && (
        <Button size="xs" variant="light" onClick={clear}>
          {t("Use the values below instead")}
        </Button>
      )}
    </Section>
  );
}

/** The latest analysis of an item, if it has had answers. */
export function LatestAnalysis({ item }: { item: Item }) {
  const { latest } = useStanding(item);
  if (!latest) return null;
  return (
    <Section
      title={t("What the answers say")}
      actions={
        <ButtonLink
          to="/banks/$bankId/calibrations/$runId"
          params={{ bankId: item.bank_id, runId: latest.calibration_id }}
          size="xs"
          variant="default"
        >
          {t("Open the calibration")}
        </ButtonLink>
      }
    >
      {latest.edited && (
        <Text size="sm">
          {t("This is about the item before it was edited. Calibrate again to bring it up to date.")}
        </Text>
      )}
      <Suspense fallback={<Waiting />}>
        <ItemAnalysis proposal={latest} />
      </Suspense>
    </Section>
  );
}
