import { Button, Group, Stack, Text, Title } from "@mantine/core";
import type { CorpusPreview, CorpusSentence } from "@/api/schema";
import { PagedTable } from "@/features/sheets/PagedTable";
import { decimal, say, t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { Figures } from "@/ui/Figures";
import classes from "./GapFill.module.css";
import { className } from "./words";

type Contents = Omit<CorpusPreview, "first">;

export function CorpusFigures({ contents }: { contents: Contents }) {
  return (
    <Figures
      figures={[
        { label: t("Documents"), value: decimal(contents.documents) },
        { label: t("Sentences"), value: decimal(contents.sentences) },
        contents.format !== "text" && { label: t("Errors"), value: decimal(contents.errors) },
        contents.left_out > 0 && { label: t("Left out"), value: decimal(contents.left_out) },
      ]}
    />
  );
}

export function LeftOut({ contents: { skipped, left_out } }: { contents: Contents }) {
  const head = [t("Where"), t("Why")];
  const rows = skipped.map(({ where, reason }) => [say(where), say(reason)]);
  if (left_out === 0) return null;
  return (
    <Stack gap={4} component="section" aria-label={t("Left out")} style={{ overflowWrap: "anywhere" }}>
      <Group justify="space-between">
        <Title order={2}>{t("{{title}} ({{count}})", { title: t("Left out"), count: left_out })}</Title>
        <Button variant="subtle" size="compact-sm" onClick={() => downloadCsv(t("Left out"), [head, ...rows])}>
          {t("Save this list")}
        </Button>
      </Group>
      <PagedTable head={head} rows={rows} cells={(row) => row} />
    </Stack>
  );
}

/** A sentence with its errors struck out, its corrections, and what was searched for. */
export function Marked({ sentence }: { sentence: CorpusSentence }) {
  return (
    <Text size="sm" dir="auto" style={{ overflowWrap: "anywhere" }}>
      {sentence.pieces.map(({ text, found, error, type = "", correction }, place) => {
        const shown = found ? <mark className={classes.found}>{text}</mark> : text;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: A piece is known by its place.
          <span key={place} title={error ? className(type) : undefined}>
            {!error && shown}
            {error &&
              (correction === undefined ? (
                <u className={classes.wrong}>{shown}</u>
              ) : (
                <del className={classes.wrong}>{shown}</del>
              ))}
            {correction && <ins className={classes.right}>{` ${correction}${text ? "" : " "}`}</ins>}
          </span>
        );
      })}
    </Text>
  );
}
