import { Alert, Button, Group, Input, SegmentedControl, Text, Tooltip } from "@mantine/core";
import { IconAlertTriangle, IconPlus } from "@tabler/icons-react";
import type { DistractorSuggestion } from "@/api/schema";
import { say, t } from "@/i18n";
import { type Format, formats } from "./words";

export function OtherLanguageNote() {
  return (
    <Alert color="yellow" role="note" py="xs">
      {t(
        "This is not English. Suggestions come only from this text and from the school’s corpora, items and answers, so read them with care.",
      )}
    </Alert>
  );
}

export function FormatInput({ value, onChange }: { value: Format; onChange(format: Format): void }) {
  return (
    <Input.Wrapper label={t("Kind of gap")} labelElement="div">
      <div>
        <SegmentedControl aria-label={t("Kind of gap")} data={formats} value={value} onChange={onChange} />
      </div>
    </Input.Wrapper>
  );
}

/** Why a word was suggested, and why it may also be correct. */
export function Reason({ suggestion: { why, doubt } }: { suggestion: DistractorSuggestion }) {
  return (
    <>
      {say(why)}
      {doubt && (
        <Text span inherit display="block" c="var(--unsure-ink)">
          {t("May also be correct. {{reason}}", { reason: say(doubt) })}
        </Text>
      )}
    </>
  );
}

interface ChipsProps {
  suggestions: DistractorSuggestion[];
  label: string;
  onPick(word: string): void;
}

/** Suggestions to pick from, each with its reason. */
export function SuggestionChips({ suggestions, label, onPick }: ChipsProps) {
  return (
    <Group gap={6} role="group" aria-label={label}>
      {suggestions.map((suggestion) => {
        const doubt = suggestion.doubt && t("May also be correct. {{reason}}", { reason: say(suggestion.doubt) });
        return (
          <Tooltip
            key={suggestion.text}
            label={doubt}
            disabled={!doubt}
            events={{ hover: true, focus: true, touch: true }}
          >
            <Button
              variant="default"
              size="compact-sm"
              h="auto"
              py={3}
              leftSection={doubt ? <IconAlertTriangle size={14} color="var(--unsure-ink)" /> : <IconPlus size={14} />}
              onClick={() => onPick(suggestion.text)}
            >
              <Text span size="sm" ta="start" lh={1.25} fw={600}>
                <bdi>{suggestion.text}</bdi>{" "}
                <Text span display="block" size="xs" c="dimmed">
                  {doubt ? t("{{reason}} · may also be correct", { reason: say(suggestion.why) }) : say(suggestion.why)}
                </Text>
              </Text>
            </Button>
          </Tooltip>
        );
      })}
    </Group>
  );
}
