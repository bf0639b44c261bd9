import { Badge, Group, Paper, Stack, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import type { InterchangePreview, InterchangeShown } from "@/api/schema";
import { say, t } from "@/i18n";
import { Html } from "@/question/Html";
import { Question } from "@/question/Question";

/** Pages may play sound from a blob, but not from a data URL. */
function blobAddress(dataUrl: string): string {
  const [header = "", encoded = ""] = dataUrl.split(",");
  if (header.startsWith("data:image/")) return dataUrl;
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  return URL.createObjectURL(new Blob([bytes], { type: header.slice("data:".length, -";base64".length) }));
}

/** The page's items, pointed at the media that came with them, since none is stored yet. */
function useWithMedia({ items, media }: InterchangePreview): InterchangeShown[] {
  const [rows, setRows] = useState<InterchangeShown[]>([]);
  useEffect(() => {
    const local = new Map(Object.entries(media).map(([address, data]) => [address, blobAddress(data)]));
    const json = JSON.stringify(items.rows);
    setRows(JSON.parse(json.replace(/\/api\/v1\/media\/[0-9a-f]{64}/g, (address) => local.get(address) ?? address)));
    return () => local.forEach(URL.revokeObjectURL);
  }, [items, media]);
  return rows;
}

function ShownItem({ where, path, prompt, verdict, notes, duplicate }: InterchangeShown) {
  const feedback = [...new Set([...(verdict.comments ?? []), verdict.feedback])].filter(Boolean);
  return (
    <Paper component="article" p="md" withBorder aria-label={say(where)}>
      <Stack gap="xs">
        <Group justify="space-between" gap="xs">
          <Text size="sm" c="dimmed" dir="auto">
            {`${[...new Set(path)].join(" › ")} · ${say(where)}`}
          </Text>
          {duplicate && <Badge color="gray">{t("Already in this bank")}</Badge>}
        </Group>
        <Question prompt={prompt} verdict={verdict} />
        {feedback.length > 0 && (
          <div className="feedback">
            {feedback.map((html) => (
              <Html key={html} html={html} />
            ))}
          </div>
        )}
        {notes.map(say).map((note) => (
          <Text key={note} size="sm" fs="italic" style={{ overflowWrap: "anywhere" }}>
            {note}
          </Text>
        ))}
      </Stack>
    </Paper>
  );
}

export function ShownItems({ preview }: { preview: InterchangePreview }) {
  // biome-ignore lint/suspicious/noArrayIndexKey: Two questions can share a line, and the list is replaced whole.
  return useWithMedia(preview).map((shown, place) => <ShownItem key={place + say(shown.where)} {...shown} />);
}
