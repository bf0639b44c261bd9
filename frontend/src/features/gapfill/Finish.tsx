import { Button, Group, Select, SimpleGrid, Stack, Text, TextInput, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { body, client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { Exercise, ExerciseDraft } from "@/api/schema";
import { conceptOptions } from "@/features/curriculum/tree";
import { plural, t } from "@/i18n";
import { Waiting } from "@/ui/Status";
import { Assign } from "./Assign";
import { className } from "./words";

interface Props {
  exercise: Exercise;
  drafts: ExerciseDraft[];
  /** Every review has reached the server. */
  saved: boolean;
}

/** The last step: from accepted drafts to a bank, and from there to a class. */
export function Finish({ exercise, drafts, saved }: Props) {
  const waiting = drafts.filter(({ state, item_id }) => state === "accepted" && !item_id);
  if (waiting.length > 0) return <AddToBank exercise={exercise} drafts={waiting} saved={saved} />;
  const itemIds = [...new Set(drafts.flatMap(({ item_id }) => item_id ?? []))];
  if (itemIds.length > 0 && exercise.bank_id)
    return <Assign exercise={exercise} bankId={exercise.bank_id} itemIds={itemIds} />;
  return <Text>{t("Accept a draft first.")}</Text>;
}

const fresh = "new";

function AddToBank({ exercise, drafts, saved }: Props) {
  const banks = api
    .useQuery("get", "/api/v1/banks", { params: { query: { per_page: 500 } } })
    .data?.rows.filter(({ access }) => access !== "view");
  const [picked, setPicked] = useState<string>();
  const [bankName, setBankName] = useState(t("Gap-fill"));
  const [mapped, setMapped] = useState<Record<string, string>>({});
  const bank = banks?.find(({ id }) => String(id) === (picked ?? String(exercise.bank_id)));
  const nodes =
    api.useQuery("get", "/api/v1/banks/{id}/nodes", byId(bank?.id ?? 0), { enabled: bank !== undefined }).data ?? [];
  const kinds = [...new Set(drafts.map(({ proposal }) => proposal.class))];
  // A class goes where it went last time, or to a concept of its name, or to a new one.
  const conceptOf = (kind: string) => {
    const last = exercise.concepts.find((mapping) => mapping.class === kind)?.concept_id;
    const known =
      nodes.find(({ id }) => id === last) ??
      nodes.find(({ level, name }) => level === "concept" && name.toLowerCase() === className(kind).toLowerCase());
    return mapped[`${bank?.id}:${kind}`] ?? String(known?.id ?? fresh);
  };
  const add = useMutation({
    mutationFn: async () => {
      const bank_id = bank?.id ?? (await body(client.POST("/api/v1/banks", { body: { name: bankName } }))).id;
      const concepts = kinds.map((kind) => ({
        class: kind,
        name: className(kind),
        concept_id: Number(conceptOf(kind)) || undefined,
      }));
      await client.POST("/api/v1/exercises/{id}/items", {
        ...byId(exercise.id),
        body: { bank_id, concepts, unit: t("Language"), topic: t("Gap-fill") },
      });
    },
  });
  if (!banks) return <Waiting />;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        add.mutate();
      }}
    >
      <Stack>
        <div>
          <Title order={2}>{t("Add to a bank")}</Title>
          <Text size="sm" c="dimmed">
            {t("Results are reported by concept, so you see what to teach again.")}
          </Text>
        </div>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {banks.length > 0 && (
            <Select
              label={t("Item bank")}
              allowDeselect={false}
              disabled={exercise.added > 0 && bank !== undefined}
              data={[
                { value: fresh, label: t("New bank") },
                ...banks.map(({ id, name }) => ({ value: String(id), label: name })),
              ]}
              value={String(bank?.id ?? fresh)}
              onChange={(id) => setPicked(id ?? fresh)}
            />
          )}
          {!bank && (
            <TextInput
              label={t("Name of the new bank")}
              dir="auto"
              required
              withAsterisk={false}
              value={bankName}
              onChange={(event) => setBankName(event.currentTarget.value)}
            />
          )}
        </SimpleGrid>
        {bank ? (
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            {kinds.map((kind) => (
              <Select
                key={kind}
                label={t("Concept for “{{name}}”", { name: className(kind) })}
                searchable
                limit={300}
                allowDeselect={false}
                data={[
                  { value: fresh, label: t("New concept: {{name}}", { name: className(kind) }) },
                  ...conceptOptions(nodes),
                ]}
                value={conceptOf(kind)}
                onChange={(id) => setMapped({ ...mapped, [`${bank.id}:${kind}`]: id ?? fresh })}
              />
            ))}
          </SimpleGrid>
        ) : (
          <Text size="sm">
            {t("It will have these concepts: {{names}}.", { names: kinds.map(className).join(", ") })}
          </Text>
        )}
        <Group justify="flex-end">
          <Button type="submit" loading={add.isPending || !saved}>
            {plural(exercise.passage ? 1 : drafts.length, "Add {{count}} item", "Add {{count}} items")}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
