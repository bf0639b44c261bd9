import { Button, Group, Radio, Select, Stack, Table, Text, TextInput } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { type FormEvent, useState } from "react";
import { body, client, messageOf } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { CalibrationPreview, CalibrationUpload } from "@/api/schema";
import { useBank } from "@/features/banks/useBank";
import { ItemPicker, useItems } from "@/features/items/ItemPicker";
import { plural, say, t } from "@/i18n";
import { SheetInput } from "@/ui/FileChooser";
import { notify } from "@/ui/notify";
import { Page, Section } from "@/ui/Page";
import { useFilePreview } from "@/ui/upload";

const blanks: { value: NonNullable<CalibrationUpload["blank"]>; label: string }[] = [
  { value: "auto", label: t("A wrong answer, if few cells are empty") },
  { value: "wrong", label: t("A wrong answer") },
  { value: "missing", label: t("A question that was not given") },
];

export function UploadPage() {
  const bank = useBank();
  const navigate = useNavigate();
  const back = { to: "/banks/$bankId/calibration", params: { bankId: bank.id } } as const;
  const [file, setFile] = useState<File | null>(null);
  const [name, setName] = useState("");
  const [cells, setCells] = useState<CalibrationUpload["cells"]>("scores");
  const [blank, setBlank] = useState<CalibrationUpload["blank"]>("auto");
  const [picked, setPicked] = useState<number[]>();
  const read = useFilePreview(file, { cells, blank }, (upload) =>
    body(client.POST("/api/v1/banks/{id}/answer-sheet-preview", { ...byId(bank.id), body: upload })),
  );
  const itemIds = picked ?? read.data?.preview.columns.map(({ item_id }) => item_id) ?? [];
  const add = api.useMutation("post", "/api/v1/banks/{id}/answer-sheets", {
    onError: () => {},
    onSuccess: () => {
      notify(t("The answers are stored. Calibrate to learn from them."));
      return navigate(back);
    },
  });
  function choose(chosen: File | null) {
    setFile(chosen);
    setPicked(undefined);
    add.reset();
    setName(name || (chosen?.name.replace(/\.\w+$/, "") ?? ""));
  }
  function submit(event: FormEvent) {
    event.preventDefault();
    if (read.data) add.mutate({ ...byId(bank.id), body: { ...read.data.upload, name, item_ids: itemIds } });
  }
  const failure = read.error ?? add.error;
  return (
    <Page title={t("Upload an answer sheet")} back={{ label: bank.name, link: back }}>
      <Stack component="form" gap="lg" maw={820} onSubmit={submit}>
        <Section
          title={t("The file")}
          hint={t(
            "A row for each student and a column for each question, under a row of headings. Names are not stored.",
          )}
        >
          <SheetInput value={file} onChange={choose} />
          <Radio.Group
            label={t("The cells hold")}
            value={cells}
            onChange={(kind) => setCells(kind === "choices" ? kind : "scores")}
          >
            <Stack gap={6} mt={4}>
              <Radio value="scores" label={t("Scores: 1 and 0, or points")} />
              <Radio value="choices" label={t("The options chosen: A, B, C or 1, 2, 3, in the editor’s order")} />
            </Stack>
          </Radio.Group>
          <Select
            label={t("An empty cell is")}
            maw={380}
            data={blanks}
            value={blank}
            onChange={(chosen) => setBlank(blanks.find(({ value }) => value === chosen)?.value)}
          />
          <TextInput
            label={t("Name")}
            required
            withAsterisk={false}
            dir="auto"
            maw={380}
            value={name}
            onChange={(event) => setName(event.currentTarget.value)}
          />
        </Section>
        {read.data && <Columns bankId={bank.id} preview={read.data.preview} ids={itemIds} onChange={setPicked} />}
        {failure && (
          <Text role="alert" size="sm" c="var(--bad-ink)">
            {messageOf(failure)}
          </Text>
        )}
        <Group>
          <Button
            type="submit"
            loading={add.isPending || read.isLoading}
            disabled={!read.data || !itemIds.some(Boolean)}
          >
            {t("Store the answers")}
          </Button>
        </Group>
      </Stack>
    </Page>
  );
}

interface ColumnsProps {
  bankId: number;
  preview: CalibrationPreview;
  ids: number[];
  onChange(ids: number[]): void;
}

function Columns({ bankId, preview, ids, onChange }: ColumnsProps) {
  const inOrder = (useItems(bankId)?.rows ?? []).map(({ id }) => id).toReversed();
  /** Gives each empty column the unused item that was written next after the one above. */
  function fill() {
    const filled = [...ids];
    ids.forEach((id, place) => {
      const above = filled[place - 1] ?? 0;
      filled[place] = id || (inOrder.find((next) => next > above && !filled.includes(next)) ?? 0);
    });
    onChange(filled);
  }
  return (
    <Section
      title={t("Which item is each column?")}
      hint={[
        plural(preview.students, "{{count}} student", "{{count}} students"),
        t("{{matched}} of {{columns}} columns have an item", {
          matched: ids.filter(Boolean).length,
          columns: ids.length,
        }),
      ].join(" · ")}
      actions={
        ids.includes(0) && (
          <Button size="xs" variant="default" onClick={fill}>
            {t("Fill the rest in the order written")}
          </Button>
        )
      }
    >
      {preview.notes.map((note) => (
        <Text key={say(note)} size="sm">
          {say(note)}
        </Text>
      ))}
      <Table
        verticalSpacing={4}
        data={{
          head: [t("Column"), t("Answers"), t("Item")],
          body: preview.columns.map(({ name, answers, top }, place) => [
            top > 1 ? t("{{name}} (out of {{top}})", { name, top }) : name,
            answers,
            <ItemPicker
              key={name}
              miw="min(480px, 45vw)"
              aria-label={t("Item of {{column}}", { column: name })}
              placeholder={t("Left out")}
              bankId={bankId}
              value={ids[place] ?? 0}
              onChange={(id) => onChange(ids.with(place, id))}
            />,
          ]),
        }}
      />
    </Section>
  );
}
