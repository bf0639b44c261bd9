import { Button, Group, Select, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconArrowsSplit } from "@tabler/icons-react";
import { type FormEvent, useState } from "react";
import { api, byId } from "@/api/queries";
import type { KnowledgeConcept, KnowledgeLink, KnowledgeStructure } from "@/api/schema";
import { Tag } from "@/features/results/standing";
import { t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { List } from "@/ui/List";
import { pageOf, useListing } from "@/ui/listing";
import { Section } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { Graph, keyOf } from "./Graph";

export interface StructureProps {
  bankId: number;
  editable: boolean;
  structure: KnowledgeStructure;
}

function useDecide(bankId: number) {
  const decide = api.useMutation("put", "/api/v1/banks/{id}/prerequisites", { onSuccess: () => modals.closeAll() });
  return ({ before_id, after_id }: KnowledgeLink, accepted: boolean) =>
    decide.mutate({ ...byId(bankId), body: { before_id, after_id, accepted } });
}

export function Prerequisites({ bankId, editable, structure }: StructureProps) {
  const { concepts, influences, prerequisites } = structure;
  const listing = useListing(10);
  const decide = useDecide(bankId);
  const names = new Map(concepts.map(({ id, name }) => [id, name]));
  const links: (KnowledgeLink & { offered: boolean })[] = [
    ...influences.filter(({ offered }) => offered),
    ...prerequisites.map((link) => ({ ...link, offered: false })),
  ];
  const oneOrder = influences.length > 0 && !influences.some(({ mixed }) => mixed);
  const add = () =>
    modals.open({ title: t("Add a prerequisite"), children: <AddForm bankId={bankId} concepts={concepts} /> });
  const action = (label: string, link: KnowledgeLink, accepted: boolean) => (
    <Button size="compact-sm" variant="subtle" onClick={() => decide(link, accepted)}>
      {label}
    </Button>
  );
  return (
    <Section
      title={t("Which concepts build on which")}
      hint={t("Recommended practice waits with a concept until its prerequisites are fairly well known.")}
    >
      {influences.length + prerequisites.length > 0 && (
        <>
          <Graph structure={structure} />
          <Text size="sm" c="dimmed">
            {t(
              "A thicker line means that a right answer on one concept says more about the other. A solid arrow is a prerequisite, and a dashed one is a suggestion.",
            )}
          </Text>
        </>
      )}
      <List
        label={t("Prerequisites")}
        listing={listing}
        result={{ data: pageOf(links, listing, (link) => `${names.get(link.before_id)} ${names.get(link.after_id)}`) }}
        rowKey={(link) => keyOf(link)}
        filters={
          editable && (
            <Button ms="auto" variant="default" disabled={concepts.length < 2} onClick={add}>
              {t("Add a prerequisite")}
            </Button>
          )
        }
        empty={
          <Empty
            icon={IconArrowsSplit}
            title={t("No prerequisites")}
            text={
              oneOrder
                ? t(
                    "None is suggested, because students met the concepts in one order. The graph may only reflect that order.",
                  )
                : t("Ogive suggests one when the answers clearly tie two concepts together.")
            }
          />
        }
        columns={[
          { title: t("Learn first"), cell: ({ before_id }) => names.get(before_id) },
          { title: t("Before"), cell: ({ after_id }) => names.get(after_id) },
          {
            title: t("State"),
            cell: ({ offered }) => (
              <Tag tone={offered ? "unsure" : "good"}>{offered ? t("Suggested") : t("In use")}</Tag>
            ),
          },
          {
            title: t("Actions"),
            header: "",
            cell: (link) =>
              editable && (
                <Group gap={4} justify="flex-end">
                  {link.offered && action(t("Accept"), link, true)}
                  {action(t("The other way round"), { before_id: link.after_id, after_id: link.before_id }, true)}
                  {action(link.offered ? t("Decline") : t("Remove"), link, false)}
                </Group>
              ),
          },
        ]}
      />
    </Section>
  );
}

function AddForm({ bankId, concepts }: { bankId: number; concepts: KnowledgeConcept[] }) {
  const [before, setBefore] = useState<string | null>(null);
  const [after, setAfter] = useState<string | null>(null);
  const decide = useDecide(bankId);
  const data = concepts.map(({ id, name, topic }) => ({ value: String(id), label: `${name} (${topic})` }));
  function submit(event: FormEvent) {
    event.preventDefault();
    decide({ before_id: Number(before), after_id: Number(after) }, true);
  }
  return (
    <form onSubmit={submit}>
      <Stack>
        <Select label={t("Learn first")} searchable limit={100} data={data} value={before} onChange={setBefore} />
        <Select label={t("Before")} searchable limit={100} data={data} value={after} onChange={setAfter} />
        <DialogButtons submit={t("Add")} disabled={!before || !after} />
      </Stack>
    </form>
  );
}
