import { Alert, Badge, Button, Group, Stack, Table, Text } from "@mantine/core";
import { useParams } from "@tanstack/react-router";
import { useState } from "react";
import { api, byId } from "@/api/queries";
import type { CalibrationChoice, CalibrationProposal, CalibrationRun } from "@/api/schema";
import { reliabilityWords } from "@/features/ability/scale";
import { useBank } from "@/features/banks/useBank";
import { readableTitle } from "@/features/items/words";
import { RepairLinks } from "@/features/repairs/RepairLinks";
import { dateTime, decimal, percent, say, t } from "@/i18n";
import { confirm } from "@/ui/dialogs";
import { Figures } from "@/ui/Figures";
import { Pager } from "@/ui/List";
import { TextLink } from "@/ui/links";
import { pageOf, steadyRows, useListing } from "@/ui/listing";
import { notify } from "@/ui/notify";
import { Page, Section } from "@/ui/Page";
import { OldAndNew } from "./OldAndNew";
import { ExcelButton, FlagTag, RunState } from "./parts";

export function RunPage() {
  const bank = useBank();
  const { runId } = useParams({ from: "/app/banks/$bankId/calibrations/$runId" });
  const run = api.useSuspenseQuery("get", "/api/v1/calibrations/{id}", byId(runId)).data;
  const { summary } = run;
  const [chosen, setChosen] = useState<number[]>([]);
  const applying = api.useMutation("post", "/api/v1/calibrations/{id}/apply", {
    onSuccess: () => {
      setChosen([]);
      notify(t("Applied. Attempts that begin from now on use the new values."));
    },
  });
  const rollingBack = api.useMutation("post", "/api/v1/calibrations/{id}/roll-back");
  const apply = (body: CalibrationChoice) => applying.mutate({ ...byId(runId), body });
  const rollBack = () =>
    confirm({
      title: t("Roll this calibration back?"),
      text: t("Its items get the values that they had before. Past results and running attempts do not change."),
      submit: t("Roll back"),
      onConfirm: () => rollingBack.mutate(byId(runId)),
    });
  const open = bank.editable && !run.superseded;
  return (
    <Page
      title={t("Calibration")}
      back={{ label: bank.name, link: { to: "/banks/$bankId/calibration", params: { bankId: bank.id } } }}
      subtitle={
        <Group gap="xs">
          {dateTime(run.created_at)}
          <RunState run={run} />
          {summary.simulated && <Badge color="yellow">{t("Includes simulated attempts")}</Badge>}
        </Group>
      }
      actions={
        <>
          <ExcelButton href={`/api/v1/calibrations/${runId}/export`} />
          {open && run.state === "applied" && (
            <Button variant="default" onClick={rollBack}>
              {t("Roll back")}
            </Button>
          )}
          {open && run.applied_items < summary.items && (
            <Button loading={applying.isPending} onClick={() => apply({ all: true })}>
              {t("Apply to all items")}
            </Button>
          )}
        </>
      }
    >
      {run.superseded && <Alert color="yellow">{t("A later calibration is in use.")}</Alert>}
      {!summary.converged && <Alert color="yellow">{t("The estimates did not settle. Treat them with care.")}</Alert>}
      <Section title={t("What it is based on")}>
        <Figures
          figures={[
            {
              label: t("Answers"),
              value: decimal(summary.answers),
              note: t("from {{sittings}} tests taken", { sittings: decimal(summary.sittings) }),
            },
            {
              label: t("Items"),
              value: decimal(summary.items),
              note:
                summary.anchors > 0
                  ? t("{{anchors}} held the scale", { anchors: summary.anchors })
                  : t("these students’ mean is set to 500"),
            },
            {
              label: t("Reliability"),
              value: decimal(summary.reliability),
              note: reliabilityWords(summary.reliability),
            },
            summary.newcomers && {
              label: t("New students’ mean score"),
              value: String(summary.newcomers.mean),
              note: t("spread {{sd}}; the first students had 500 and 100", { sd: summary.newcomers.sd }),
            },
          ]}
        />
      </Section>
      <Attention run={run} />
      <OldAndNew
        run={run}
        choice={open ? { chosen, setChosen, apply: () => apply({ item_ids: chosen }) } : undefined}
      />
      <ClassPrior run={run} apply={open ? () => apply({ class_prior: true }) : undefined} />
    </Page>
  );
}

function Attention({ run }: { run: CalibrationRun }) {
  const listing = useListing(8);
  const params = { path: { id: run.id }, query: { ...listing.query, attention: true } };
  const found = api.useQuery("get", "/api/v1/calibrations/{id}/items", { params }, steadyRows).data;
  return (
    <Section title={t("Needs attention")}>
      {run.summary.attention === 0 && <Text size="sm">{t("Nothing stands out in these answers.")}</Text>}
      {found?.rows.map((proposal) => (
        <Findings key={proposal.item_id} proposal={proposal} bankId={run.bank_id} />
      ))}
      {found && <Pager listing={listing} total={found.total} />}
    </Section>
  );
}

function Findings({ proposal, bankId }: { proposal: CalibrationProposal; bankId: number }) {
  return (
    <Stack gap={4} pt="xs" style={{ borderTop: "1px solid var(--line)" }}>
      <Text size="sm" fw={550}>
        <TextLink to="/banks/$bankId/items/$itemId" params={{ bankId, itemId: proposal.item_id }}>
          {readableTitle(proposal.title)}
        </TextLink>
        {proposal.edited && ` · ${t("edited since")}`}
      </Text>
      {proposal.report.findings.map(({ flag, message }) => (
        <Text key={say(message)} size="sm">
          <FlagTag flag={flag} /> {readableTitle(say(message))}
        </Text>
      ))}
      {proposal.report.findings.some(({ flag }) => flag === "suspect_key") && <RepairLinks itemId={proposal.item_id} />}
    </Stack>
  );
}

function ClassPrior({ run, apply }: { run: CalibrationRun; apply?(): void }) {
  const listing = useListing(15);
  const { rows, total } = pageOf(run.summary.known, listing, () => "");
  return (
    <Section
      title={t("What diagnostic tests expect at the start")}
      hint={t(
        "The chance that a student knows each concept before any answer. Apply it if the next students will be like these: their tests get shorter.",
      )}
      actions={
        run.class_prior_applied ? (
          <Badge>{t("Applied")}</Badge>
        ) : (
          apply && (
            <Button variant="default" onClick={apply}>
              {t("Apply these chances")}
            </Button>
          )
        )
      }
    >
      <Table
        maw={560}
        verticalSpacing={4}
        data={{
          head: [t("Concept"), t("Old"), t("New")],
          body: rows.map((known) => [known.concept, percent(known.old), percent(known.new)]),
        }}
      />
      <Pager listing={listing} total={total} />
    </Section>
  );
}
