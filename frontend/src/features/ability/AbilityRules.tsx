import { Button, CloseButton, Group, NumberInput, Select, SimpleGrid, Switch, TextInput } from "@mantine/core";
import type { BlueprintAbilitySettings, BlueprintLevel } from "@/api/schema";
import { ItemsPicker } from "@/features/items/ItemPicker";
import { percent, t } from "@/i18n";
import { Section } from "@/ui/Page";
import { scaleHint } from "./scale";

interface Props {
  bankId: number;
  value: BlueprintAbilitySettings;
  onChange(value: BlueprintAbilitySettings): void;
}

export const usualRules: BlueprintAbilitySettings = {
  margin: 70,
  levels: [
    { name: t("Beginning"), from: 0 },
    { name: t("Developing"), from: 420 },
    { name: t("Secure"), from: 500 },
    { name: t("Advanced"), from: 600 },
  ],
};

const whole = { allowDecimal: false, allowNegative: false } as const;
const orNone = (typed: string | number | null) => Number(typed) || undefined;

/** Lists some usual values, and the present one if it is not among them. */
function choices(present: number | undefined, usual: number[], none: string, label: (value: number) => string) {
  const values = [...new Set([...usual, ...(present ? [present] : [])])];
  return {
    value: String(present ?? 0),
    data: [{ value: "0", label: none }, ...values.map((value) => ({ value: String(value), label: label(value) }))],
  };
}

export function AbilityRules({ bankId, value, onChange }: Props) {
  const set = (changed: BlueprintAbilitySettings) => onChange({ ...value, ...changed });
  const enemies = value.enemies ?? [];
  return (
    <>
      <Section title={t("Scores and levels")} hint={scaleHint}>
        <Levels levels={value.levels ?? []} onChange={(levels) => set({ levels })} />
        <NumberInput
          label={t("Pass score")}
          placeholder={t("No pass or fail")}
          maw={380}
          max={1000}
          {...whole}
          value={value.pass_score ?? ""}
          onChange={(score) => set({ pass_score: orNone(score) })}
        />
      </Section>
      <Section title={t("Stopping early")}>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <Select
            label={t("Stop when the score is")}
            {...choices(value.margin, [90, 70, 55], t("Never for this reason"), (margin) =>
              t("Within ± {{margin}} points", { margin }),
            )}
            onChange={(margin) => set({ margin: orNone(margin) })}
          />
          <NumberInput
            label={t("Fewest questions")}
            placeholder="8"
            {...whole}
            value={value.min_length ?? ""}
            onChange={(length) => set({ min_length: orNone(length) })}
          />
        </SimpleGrid>
        <Switch
          label={t("Stop when a pass or a fail is {{chance}} sure", { chance: percent(value.confidence ?? 0.95) })}
          description={value.pass_score ? undefined : t("This needs a pass score.")}
          disabled={!value.pass_score}
          checked={Boolean(value.pass_score && value.confidence)}
          onChange={(event) => set({ confidence: event.currentTarget.checked ? 0.95 : undefined })}
        />
      </Section>
      <Section
        title={t("Which items are asked")}
        hint={t("Topics get questions by their weights. A student meets an item again only when no other is left.")}
      >
        <Select
          label={t("Show one item to at most")}
          description={t("A cap keeps the best items from becoming known. It needs a larger bank.")}
          maw={460}
          {...choices(value.max_exposure, [0.5, 0.35, 0.25], t("All students"), (share) =>
            t("{{share}} of students", { share: percent(share) }),
          )}
          onChange={(share) => set({ max_exposure: orNone(share) })}
        />
        <ItemsPicker
          label={t("Pilot items")}
          description={t("New items that gather answers for calibration, and do not count.")}
          bankId={bankId}
          value={value.pilot_ids ?? []}
          onChange={(pilot_ids) => set({ pilot_ids })}
        />
        {(value.pilot_ids?.length ?? 0) > 1 && (
          <NumberInput
            label={t("Pilot items for each student")}
            placeholder="2"
            maw={380}
            {...whole}
            value={value.pilots ?? ""}
            onChange={(pilots) => set({ pilots: orNone(pilots) })}
          />
        )}
        {enemies.map((ids, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a set has no identity but its place.
          <Group key={place} align="flex-end" wrap="nowrap" gap="xs">
            <ItemsPicker
              flex={1}
              miw={0}
              label={t("Never together, set {{number}}", { number: place + 1 })}
              description={t("A student gets at most one of these, as when one gives another away.")}
              bankId={bankId}
              value={ids}
              onChange={(changed) => set({ enemies: enemies.with(place, changed) })}
            />
            <CloseButton
              mb={4}
              aria-label={t("Remove set {{number}}", { number: place + 1 })}
              onClick={() => set({ enemies: enemies.toSpliced(place, 1) })}
            />
          </Group>
        ))}
        <Button variant="light" size="xs" w="fit-content" onClick={() => set({ enemies: [...enemies, []] })}>
          {t("Add items that must not appear together")}
        </Button>
      </Section>
    </>
  );
}

function Levels({ levels, onChange }: { levels: BlueprintLevel[]; onChange(levels: BlueprintLevel[]): void }) {
  const add = () => onChange([...levels, { name: t("New level"), from: Math.max(400, levels.at(-1)?.from ?? 0) + 50 }]);
  return (
    <>
      {levels.map((level, place) => {
        const number = place + 1;
        return (
          <Group key={number} gap="xs" wrap="nowrap" maw={460}>
            <TextInput
              flex={1}
              dir="auto"
              aria-label={t("Name of level {{number}}", { number })}
              value={level.name}
              onChange={(event) => onChange(levels.with(place, { ...level, name: event.currentTarget.value }))}
            />
            <NumberInput
              w={150}
              aria-label={t("Lowest score of level {{number}}", { number })}
              prefix={t("from ")}
              placeholder={place === 0 ? t("lowest scores") : undefined}
              disabled={place === 0}
              step={10}
              {...whole}
              value={place === 0 ? "" : level.from || ""}
              onChange={(from) => onChange(levels.with(place, { ...level, from: Number(from) }))}
            />
            <CloseButton
              aria-label={t("Remove level {{number}}", { number })}
              onClick={() =>
                onChange(levels.toSpliced(place, 1).map((kept, at) => (at === 0 ? { ...kept, from: 0 } : kept)))
              }
            />
          </Group>
        );
      })}
      <Button variant="light" size="xs" w="fit-content" onClick={add}>
        {t("Add a level")}
      </Button>
    </>
  );
}
