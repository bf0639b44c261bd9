import { Group, Paper, Radio, Select, SimpleGrid, Text } from "@mantine/core";
import { IconBooks } from "@tabler/icons-react";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { useState } from "react";
import { body, client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { BlueprintDraft, DeliveryAudience, DeliveryWindow } from "@/api/schema";
import { usualRules } from "@/features/ability/AbilityRules";
import { WindowInput } from "@/features/monitor/WindowInput";
import { t } from "@/i18n";
import { ButtonLink } from "@/ui/links";
import { notifyError } from "@/ui/notify";
import { Page, Section } from "@/ui/Page";
import { Empty } from "@/ui/Status";
import { useDraft } from "@/ui/useDraft";
import { AudienceInput } from "./AudienceInput";
import { kinds } from "./kinds";
import { TestForm } from "./TestForm";

export function NewTestPage() {
  const search = useSearch({ from: "/app/tests/new" });
  const navigate = useNavigate();
  const banks = api.useSuspenseQuery("get", "/api/v1/banks", { params: { query: { per_page: 500 } } }).data.rows;
  const blank: BlueprintDraft = {
    bank_id: search.bank ?? (banks.find((bank) => bank.items > 0) ?? banks[0])?.id ?? 0,
    name: "",
    kind: "diagnostic",
    settings: { node_ids: [] },
  };
  const { value: draft, set: setDraft, reset } = useDraft(`test:new:${blank.bank_id}`, blank);
  const [audiences, setAudiences] = useState<DeliveryAudience[]>(search.class ? [{ class_id: search.class }] : []);
  const [times, setTimes] = useState<DeliveryWindow>({});

  async function save(complete: BlueprintDraft) {
    const test = await body(client.POST("/api/v1/tests", { body: complete }));
    reset(blank);
    if (audiences.length > 0) {
      // The test exists now, so a failure here is put right from its page.
      await client
        .POST("/api/v1/tests/{id}/assignments", {
          ...byId(test.id),
          body: { audiences: audiences.map((audience) => ({ ...audience, ...times })) },
        })
        .catch(notifyError);
    }
    await navigate({ to: "/tests/$testId", params: { testId: test.id } });
  }
  return (
    <Page title={t("New test")} back={{ label: t("Tests"), link: { to: "/tests" } }}>
      {banks.length === 0 ? (
        <Paper>
          <Empty icon={IconBooks} title={t("A test draws its questions from an item bank")}>
            <ButtonLink to="/banks">{t("Create a bank first")}</ButtonLink>
          </Empty>
        </Paper>
      ) : (
        <TestForm
          draft={draft}
          onChange={setDraft}
          save={save}
          submit={audiences.length > 0 ? t("Create and assign") : t("Create")}
          blocked={audiences.some(({ student_ids }) => student_ids?.length === 0)}
          kindInput={
            <KindInput
              value={draft.kind}
              onChange={(kind) =>
                setDraft({
                  ...draft,
                  kind,
                  settings: { node_ids: draft.settings.node_ids, ability: kind === "ability" ? usualRules : undefined },
                })
              }
            />
          }
          bankInput={
            <Select
              label={t("Item bank")}
              searchable
              data={banks.map(({ id, name }) => ({ value: String(id), label: name }))}
              value={String(draft.bank_id)}
              onChange={(id) =>
                setDraft({
                  ...draft,
                  bank_id: Number(id),
                  settings: { ...draft.settings, node_ids: [], form: undefined },
                })
              }
            />
          }
        >
          <Section title={t("Who takes it")} hint={t("You can also assign it later.")}>
            <AudienceInput value={audiences} onChange={setAudiences} />
            {audiences.length > 0 && <WindowInput value={times} onChange={setTimes} />}
          </Section>
        </TestForm>
      )}
    </Page>
  );
}

function KindInput({ value, onChange }: { value: string; onChange(kind: string): void }) {
  return (
    <Radio.Group label={t("Kind")} value={value} onChange={onChange}>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xs" mt={4}>
        {kinds.map(({ kind, label, description }) => (
          <Radio.Card key={kind} value={kind} p="sm" bg={kind === value ? "var(--brand-wash)" : undefined}>
            <Group wrap="nowrap" align="flex-start" gap="sm" h="100%">
              <Radio.Indicator mt={2} />
              <div>
                <Text fw={600} size="sm">
                  {label}
                </Text>
                <Text size="xs" c="dimmed">
                  {description}
                </Text>
              </div>
            </Group>
          </Radio.Card>
        ))}
      </SimpleGrid>
    </Radio.Group>
  );
}
