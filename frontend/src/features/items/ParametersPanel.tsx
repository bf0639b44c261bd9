import { Button, Group, Input, NumberInput, SegmentedControl, Slider, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconChevronDown, IconChevronUp } from "@tabler/icons-react";
import type { ItemCurve, ItemParameters } from "@/api/schema";
import { plain, t } from "@/i18n";
import { Section } from "@/ui/Page";
import { CurveChart } from "./CurveChart";
import { difficulties, discriminations, nearest, type Preset } from "./words";

const sliders = [
  { name: "b", label: t("Difficulty (b)"), min: -4, max: 4, step: 0.1 },
  { name: "a", label: t("Discrimination (a)"), min: 0.1, max: 3, step: 0.1 },
  { name: "c", label: t("Guess (c)"), min: 0, max: 0.6, step: 0.01 },
  { name: "s", label: t("Slip (s)"), min: 0, max: 0.39, step: 0.01 },
] as const;

interface Props {
  /** The values that the teacher has set. */
  set: ItemParameters;
  /** The curve with the others filled in by the server. */
  assumed: ItemCurve;
  onChange(set: ItemParameters): void;
}

export function ParametersPanel({ set, assumed, onChange }: Props) {
  const [detailed, { toggle }] = useDisclosure();
  const curve = { a: set.a ?? assumed.a, b: set.b ?? assumed.b, c: set.c ?? assumed.c, s: set.s ?? assumed.s };
  const presets = (name: "a" | "b", label: string, data: Preset[]) => (
    <Input.Wrapper label={label} labelElement="div">
      <SegmentedControl
        fullWidth
        size="xs"
        aria-label={label}
        data={data}
        value={nearest(data, curve[name]).value}
        onChange={(value) => onChange({ ...set, [name]: value })}
      />
    </Input.Wrapper>
  );
  return (
    <Section title={t("How it behaves")} hint={t("A rough guess is enough.")}>
      {presets("b", t("Difficulty"), difficulties)}
      {presets("a", t("Tells strong from weak students"), discriminations)}
      <CurveChart curve={curve} />
      <Button
        variant="light"
        size="xs"
        aria-expanded={detailed}
        rightSection={detailed ? <IconChevronUp size={14} /> : <IconChevronDown size={14} />}
        onClick={toggle}
      >
        {t("Set a, b, c and s exactly")}
      </Button>
      {detailed &&
        sliders.map(({ name, label, ...range }) => {
          const put = (value?: number) => onChange({ ...set, [name]: value });
          return (
            <Stack key={name} gap={2}>
              <Group gap="xs">
                <Text size="sm" fw={500} flex={1}>
                  {label}
                </Text>
                <Text size="xs" c="dimmed">
                  {set[name] === undefined ? t("assumed") : t("set by a teacher")}
                </Text>
                {set[name] !== undefined && (
                  <Button
                    size="compact-xs"
                    variant="subtle"
                    aria-label={t("Reset {{name}}", { name: label })}
                    onClick={() => put()}
                  >
                    {t("Reset")}
                  </Button>
                )}
              </Group>
              <Group gap="sm" wrap="nowrap">
                <Slider
                  flex={1}
                  size="sm"
                  label={null}
                  thumbLabel={label}
                  value={curve[name]}
                  onChange={put}
                  {...range}
                />
                <NumberInput
                  size="xs"
                  w={70}
                  aria-label={label}
                  step={range.step}
                  placeholder={plain(curve[name], 3)}
                  value={set[name] ?? ""}
                  onValueChange={({ floatValue }, { source }) => source !== "prop" && put(floatValue)}
                />
              </Group>
            </Stack>
          );
        })}
      <Text size="xs" c="dimmed">
        {t(
          "Diagnostic tests and practice use the guess (a right answer without knowing) and the slip (a wrong answer despite knowing). A harder item is given a larger slip. Discrimination and difficulty shape them only when an item has several concepts that each help. Ability tests use all four.",
        )}
      </Text>
    </Section>
  );
}
