import { Button, Group, Stack, Text } from "@mantine/core";
import { IconSparkles } from "@tabler/icons-react";
import { createContext, useContext, useEffect, useRef, useState } from "react";
import { api } from "@/api/queries";
import type { Item, ItemContent } from "@/api/schema";
import { t } from "@/i18n";
import { Section } from "@/ui/Page";
import { OtherLanguageNote, SuggestionChips } from "./parts";

/** The item that is being written. */
export const Writing = createContext<ItemContent | undefined>(undefined);

/** Suggests wrong options in the item editor. Gaps count from 0, in reading order. */
export function SuggestDistractors({ gap = 0, onPick }: { gap?: number; onPick(word: string): void }) {
  const content = useContext(Writing);
  const [picked, setPicked] = useState<string[]>([]);
  const suggest = api.useMutation("post", "/api/v1/suggester/distractors", {
    meta: { quiet: true },
    onSuccess: () => setPicked([]),
  });
  const found = suggest.data;
  const box = useRef<HTMLDivElement>(null);
  // The editor's Save bar would cover what appears at the foot of the window.
  useEffect(() => {
    if (found) box.current?.scrollIntoView({ block: "center" });
  }, [found]);
  if (!content) return null;
  return (
    <Stack gap={6} ref={box}>
      <Group>
        <Button
          size="xs"
          variant="light"
          leftSection={<IconSparkles size={14} />}
          loading={suggest.isPending}
          onClick={() => suggest.mutate({ body: { content, gap } })}
        >
          {t("Suggest distractors")}
        </Button>
        <Text size="sm" c="dimmed" role="status">
          {found?.suggestions.length === 0 && t("Ogive has no suggestions for “{{key}}”.", { key: found.key })}
        </Text>
      </Group>
      {found && !found.english && <OtherLanguageNote />}
      {found && (
        <SuggestionChips
          label={t("Suggestions")}
          suggestions={found.suggestions.filter(({ text }) => !picked.includes(text))}
          onPick={(word) => {
            setPicked([...picked, word]);
            onPick(word);
          }}
        />
      )}
    </Stack>
  );
}

/** Where an item came from, if it was made from a text or a corpus. */
export function ItemSource({ item }: { item: Item }) {
  const params = { path: { id: item.bank_id, item_id: item.id } };
  const source = api.useQuery("get", "/api/v1/banks/{id}/items/{item_id}/sources", { params }).data?.[0];
  if (!source) return null;
  return (
    <Section title={t("Source")} hint={t("Students never see this.")}>
      <Text size="sm" dir="auto">
        {[source.name, source.document].filter(Boolean).join(" · ")}
      </Text>
      {source.original && <Text size="sm">{t("The learner wrote: {{sentence}}", { sentence: source.original })}</Text>}
    </Section>
  );
}
