import { Button, Group, NumberInput, Paper, Stack, Switch, Text, TextInput } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconDice5 } from "@tabler/icons-react";
import type { ComponentType } from "react";
import { api, byId } from "@/api/queries";
import type {
  BlueprintDraft,
  BlueprintEntry,
  BlueprintFormSettings,
  BlueprintPick,
  BlueprintSection,
} from "@/api/schema";
import { readableTitle, typeNames } from "@/features/items/words";
import { t } from "@/i18n";
import { type MenuAction, MoreMenu } from "@/ui/MoreMenu";
import { Section } from "@/ui/Page";
import { type Adding, AssembleItems, DrawItems, PickItems } from "./AddEntries";

const adders: [string, ComponentType<Adding>][] = [
  [t("Pick items"), PickItems],
  [t("Draw at random"), DrawItems],
  [t("Assemble for me"), AssembleItems],
];

const replaced = <Row,>(rows: Row[], place: number, ...others: Row[]) => [
  ...rows.slice(0, place),
  ...others,
  ...rows.slice(place + 1),
];

/** Moving and removing one row of a list. */
function rowActions<Row>(rows: Row[], place: number, set: (rows: Row[]) => void): (MenuAction | false)[] {
  const rest = replaced(rows, place);
  const moveTo = (to: number) => () => set([...rest.slice(0, to), ...rows.slice(place, place + 1), ...rest.slice(to)]);
  return [
    place > 0 && { label: t("Move up"), onClick: moveTo(place - 1) },
    place < rest.length && { label: t("Move down"), onClick: moveTo(place + 1) },
    place > 1 && { label: t("Move to the top"), onClick: moveTo(0) },
    { label: t("Remove"), onClick: () => set(rest) },
  ];
}

interface Props {
  draft: BlueprintDraft;
  /** What the server says of the picked items. */
  picks: BlueprintPick[];
  onChange(form: BlueprintFormSettings): void;
}

/** Lays out a fixed form: its sections, and their picked items and random draws. */
export function FormEditor({ draft, picks, onChange }: Props) {
  const { form = {}, exam } = draft.settings;
  const sections: BlueprintSection[] = form.sections?.length ? form.sections : [{ entries: [] }];
  const setSections = (changed: BlueprintSection[]) => onChange({ ...form, sections: changed });
  const nodes = api.useQuery("get", "/api/v1/banks/{id}/nodes", byId(draft.bank_id)).data;
  const picked = sections.flatMap(({ entries }) => entries.flatMap(({ item_id }) => item_id ?? []));
  return (
    <Section title={t("Questions")} hint={t("A text item is shown as an instruction, and is worth no points.")}>
      {sections.map((section, place) => {
        const set = (changed: Partial<BlueprintSection>) =>
          setSections(replaced(sections, place, { ...section, ...changed }));
        const { entries } = section;
        const name = t("Section {{number}}", { number: place + 1 });
        const adding: Adding = {
          bankId: draft.bank_id,
          picked,
          examOnly: exam?.reserve === "exam_only",
          add: (added) => {
            set({ entries: [...entries, ...added.map((entry) => ({ ...entry, points: 1 }))] });
            modals.closeAll();
          },
        };
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a section has no identity but its place.
          <Paper key={place} p="sm" role="group" aria-label={name}>
            <Stack gap="xs">
              <Group gap="sm">
                <TextInput
                  flex={1}
                  miw={180}
                  dir="auto"
                  maxLength={200}
                  aria-label={t("Title of the section")}
                  placeholder={t("Title of the section (optional)")}
                  value={section.title ?? ""}
                  onChange={(event) => set({ title: event.currentTarget.value })}
                />
                <Switch
                  label={t("Shuffle questions")}
                  checked={section.shuffle ?? false}
                  onChange={(event) => set({ shuffle: event.currentTarget.checked })}
                />
                {sections.length > 1 && <MoreMenu inRow of={name} actions={rowActions(sections, place, setSections)} />}
              </Group>
              {entries.map((entry, row) => (
                <EntryRow
                  key={entry.item_id ?? `${entry.node_id}:${row}`}
                  entry={entry}
                  pick={picks.find(({ item_id }) => item_id === entry.item_id)}
                  source={nodes?.find(({ id }) => id === entry.node_id)?.name}
                  onChange={(changed) => set({ entries: replaced(entries, row, changed) })}
                  actions={rowActions(entries, row, (changed) => set({ entries: changed }))}
                />
              ))}
              <Group gap="xs">
                {adders.map(([title, Dialog]) => (
                  <Button
                    key={title}
                    size="xs"
                    variant="light"
                    onClick={() => modals.open({ title, size: "lg", children: <Dialog {...adding} /> })}
                  >
                    {title}
                  </Button>
                ))}
              </Group>
            </Stack>
          </Paper>
        );
      })}
      <Group justify="space-between">
        <Button size="xs" variant="default" onClick={() => setSections([...sections, { entries: [] }])}>
          {t("Add a section")}
        </Button>
        <Switch
          label={t("Shuffle the options of choice items")}
          checked={!form.keep_option_order}
          onChange={(event) => onChange({ ...form, keep_option_order: !event.currentTarget.checked })}
        />
      </Group>
    </Section>
  );
}

interface RowProps {
  entry: BlueprintEntry;
  pick?: BlueprintPick;
  /** The name of what a draw is from. */
  source?: string;
  onChange(entry: BlueprintEntry): void;
  actions: (MenuAction | false)[];
}

function EntryRow({ entry, pick, source = "…", onChange, actions }: RowProps) {
  const title = entry.node_id
    ? t("at random from {{name}}", { name: source })
    : (pick && (readableTitle(pick.title) || typeNames[pick.type])) || "…";
  return (
    <Group gap="xs" wrap="nowrap" pt="xs" style={{ borderTop: "1px solid var(--line)" }}>
      {entry.node_id && (
        <NumberInput
          size="xs"
          w={84}
          flex="none"
          leftSection={<IconDice5 size={16} />}
          aria-label={t("Questions {{title}}", { title })}
          placeholder="1"
          min={1}
          max={500}
          allowDecimal={false}
          allowNegative={false}
          value={entry.count || ""}
          onChange={(count) => onChange({ ...entry, count: Number(count) })}
        />
      )}
      <Text size="sm" flex={1} lineClamp={2} dir="auto">
        {title}
      </Text>
      {pick?.type !== "text" && (
        <NumberInput
          size="xs"
          w={60}
          flex="none"
          hideControls
          aria-label={t("Points: {{title}}", { title })}
          min={0.01}
          max={1000}
          decimalScale={2}
          allowNegative={false}
          allowedDecimalSeparators={[".", ","]}
          placeholder="1"
          value={entry.points ?? ""}
          onChange={(points) => onChange({ ...entry, points: points === "" ? undefined : Number(points) })}
        />
      )}
      <Text size="xs" c="dimmed" w={68} flex="none">
        {pick?.type === "text" ? t("instruction") : entry.node_id ? t("points each") : t("points")}
      </Text>
      <MoreMenu inRow of={title} actions={actions} />
    </Group>
  );
}
