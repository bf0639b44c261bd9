import { Anchor, Button, Checkbox, Stack, Text, Title } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconCheck, IconRulerMeasure } from "@tabler/icons-react";
import { api } from "@/api/queries";
import type { CalibrationProposal, CalibrationRun } from "@/api/schema";
import { difficulties, discriminations, nearest, readableTitle } from "@/features/items/words";
import { plural, t } from "@/i18n";
import { type Column, List } from "@/ui/List";
import { steadyRows, useListing } from "@/ui/listing";
import { Empty } from "@/ui/Status";
import { ItemAnalysis } from "./ItemAnalysis";
import { fixed, type Parameter } from "./parts";

interface Choice {
  chosen: number[];
  setChosen(ids: number[]): void;
  apply(): void;
}

function Change({ old, now, assumed, name }: { old: number; now: number; assumed: boolean; name?: string }) {
  return (
    <Text size="xs" c="dimmed" style={{ whiteSpace: "nowrap" }}>
      {name && `${name} `}
      {fixed(old) !== fixed(now) && `${fixed(old)} → `}
      <Text span inherit c={assumed ? undefined : "var(--ink)"} fw={assumed ? undefined : 600}>
        {fixed(now)}
        {assumed && "*"}
      </Text>
    </Text>
  );
}

function curveChange({ report, proposed }: CalibrationProposal, parameter: Parameter, name?: string) {
  const { curve, assumed } = proposed.ability;
  const old = (report.old?.ability.curve ?? report.authored)[parameter];
  return <Change name={name} old={old} now={curve[parameter]} assumed={assumed.includes(parameter)} />;
}

function rateChange({ report, proposed: { diagnosis } }: CalibrationProposal, rate: "c" | "s", name: string) {
  const old = (report.old?.diagnosis ?? report.authored)[rate];
  return diagnosis && <Change name={name} old={old} now={diagnosis[rate]} assumed={diagnosis.assumed.includes(rate)} />;
}

const showAnalysis = (proposal: CalibrationProposal) =>
  modals.open({ title: readableTitle(proposal.title), size: 980, children: <ItemAnalysis proposal={proposal} /> });

const columns: Column<CalibrationProposal>[] = [
  {
    title: t("Item"),
    cell: (proposal) => (
      <Anchor component="button" fz="inherit" ta="start" lineClamp={2} onClick={() => showAnalysis(proposal)}>
        {readableTitle(proposal.title)}
      </Anchor>
    ),
  },
  { title: t("Answers"), width: 80, cell: ({ proposed }) => proposed.answers },
  {
    title: t("Difficulty (b)"),
    width: 125,
    cell: (proposal) => (
      <>
        {nearest(difficulties, proposal.proposed.ability.curve.b).label}
        {curveChange(proposal, "b")}
      </>
    ),
  },
  {
    title: t("Tells apart (a)"),
    width: 135,
    cell: (proposal) => (
      <>
        {nearest(discriminations, proposal.proposed.ability.curve.a).label}
        {curveChange(proposal, "a")}
      </>
    ),
  },
  {
    title: t("In ability tests"),
    width: 135,
    cell: (proposal) => (
      <>
        {curveChange(proposal, "c", t("guess"))}
        {curveChange(proposal, "s", t("slip"))}
      </>
    ),
  },
  {
    title: t("In diagnosis"),
    width: 145,
    cell: (proposal) => (
      <>
        {rateChange(proposal, "c", t("guess"))}
        {rateChange(proposal, "s", t("slip"))}
      </>
    ),
  },
];

/** A run's items, with old values beside new. Without a choice, they can only be read. */
export function OldAndNew({ run, choice }: { run: CalibrationRun; choice?: Choice }) {
  const listing = useListing(25);
  const params = { path: { id: run.id }, query: listing.query };
  const proposals = api.useQuery("get", "/api/v1/calibrations/{id}/items", { params }, steadyRows);
  const chosen = choice?.chosen ?? [];
  const toggle = (id: number) =>
    choice?.setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  const state: Column<CalibrationProposal> = {
    title: t("Apply"),
    width: 64,
    cell: ({ item_id, title, applied, edited }) => {
      if (edited) return <Text size="xs">{t("edited since")}</Text>;
      if (applied) return <IconCheck size={20} color="var(--good-ink)" role="img" aria-label={t("Applied")} />;
      return (
        choice && (
          <Checkbox
            aria-label={t("Choose {{item}}", { item: readableTitle(title) })}
            checked={chosen.includes(item_id)}
            onChange={() => toggle(item_id)}
          />
        )
      );
    },
  };
  return (
    <Stack gap="xs">
      <div>
        <Title order={2}>{t("Old and new values")}</Title>
        <Text size="sm" c="dimmed">
          {t("Open an item to see its curve and its options. A * marks a value that is still mostly assumed.")}
        </Text>
      </div>
      <List
        label={t("Old and new values")}
        listing={listing}
        result={proposals}
        rowKey={({ item_id }) => item_id}
        columns={[state, ...columns]}
        empty={<Empty icon={IconRulerMeasure} title={t("No item had answers")} />}
        filters={
          chosen.length > 0 && (
            <Button ms="auto" onClick={choice?.apply}>
              {plural(chosen.length, "Apply to {{count}} item", "Apply to {{count}} items")}
            </Button>
          )
        }
      />
    </Stack>
  );
}
