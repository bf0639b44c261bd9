import { Button, Radio, Stack, Table, Text } from "@mantine/core";
import { useState } from "react";
import { body, client, messageOf } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { PaperOverview, PaperReport } from "@/api/schema";
import { decimal, plural, say, t } from "@/i18n";
import { downloadCsv } from "@/ui/csv";
import { SheetInput } from "@/ui/FileChooser";
import { Pager } from "@/ui/List";
import { pageOf, useListing } from "@/ui/listing";
import { notify } from "@/ui/notify";
import { Section } from "@/ui/Page";
import { useFilePreview } from "@/ui/upload";

const effects = {
  new: t("New"),
  same: t("Already entered"),
  replaces: t("Replaces the earlier entry and its comments"),
};

/** Reads a sheet of results, shows what it holds, and enters it. */
export function ResultsUpload({ paper: { assignment, forms, students } }: { paper: PaperOverview }) {
  const [file, setFile] = useState<File | null>(null);
  const [points, setPoints] = useState(false);
  const read = useFilePreview(file, { points }, (upload) =>
    body(client.POST("/api/v1/assignments/{id}/paper/results-preview", { ...byId(assignment.id), body: upload })),
  );
  const enter = api.useMutation("post", "/api/v1/assignments/{id}/paper/results", {
    onSuccess: () => {
      setFile(null);
      notify(t("The results are entered."));
    },
  });
  function downloadBlank() {
    const longest = forms
      .map(({ questions }) => questions.map(({ number }) => number).filter(Boolean))
      .sort((a, b) => b.length - a.length)[0];
    downloadCsv(assignment.test_name, [
      ["Student", "ID", "Form", ...(longest ?? []).map((number) => `Q${number}`)],
      ...students.map(({ name, external_id }) => [name, external_id]),
    ]);
  }
  const fresh = read.data?.preview.rows.filter(({ effect }) => effect !== "same").length ?? 0;
  return (
    <Section
      title={t("Enter results")}
      hint={t("A row for each student, with the letter of their form and a column for each question.")}
      actions={
        <Button variant="default" onClick={downloadBlank}>
          {t("Download a blank sheet")}
        </Button>
      }
    >
      <Radio.Group
        label={t("The cells hold")}
        value={points ? "points" : "answers"}
        onChange={(kind) => setPoints(kind === "points")}
      >
        <Stack gap={6} mt={4}>
          <Radio
            value="answers"
            label={t("What students wrote")}
            description={t(
              "As in the answer key: letters, T or F, words or numbers. For an essay, its points. Ogive marks them.",
            )}
          />
          <Radio value="points" label={t("The points that I gave")} />
        </Stack>
      </Radio.Group>
      <SheetInput value={file} onChange={setFile} />
      {read.error && (
        <Text role="alert" c="var(--bad-ink)">
          {messageOf(read.error)}
        </Text>
      )}
      {read.data && !read.error && (
        <>
          <Rows report={read.data.preview} />
          <Button
            w="fit-content"
            disabled={fresh === 0}
            loading={enter.isPending}
            onClick={() => enter.mutate({ ...byId(assignment.id), body: read.data.upload })}
          >
            {plural(fresh, "Enter {{count}} result", "Enter {{count}} results")}
          </Button>
        </>
      )}
    </Section>
  );
}

function Rows({ report: { rows, notes } }: { report: PaperReport }) {
  const listing = useListing(40);
  return (
    <div>
      {notes.map(say).map((note) => (
        <Text key={note} size="sm" c="dimmed">
          {note}
        </Text>
      ))}
      <Table aria-label={t("What the sheet holds")}>
        <Table.Thead>
          <Table.Tr>
            {[t("Student"), t("Form"), t("Points"), t("Entry")].map((title) => (
              <Table.Th key={title}>{title}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {pageOf(rows, listing, () => "").rows.map(({ student_id, student_name, form, points, effect, online }) => (
            <Table.Tr key={student_id}>
              <Table.Td>{student_name}</Table.Td>
              <Table.Td>{form}</Table.Td>
              <Table.Td>{`${decimal(points.earned)}/${decimal(points.possible)}`}</Table.Td>
              <Table.Td>
                {[effects[effect], online && t("also has an attempt on screen")].filter(Boolean).join(" · ")}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager listing={listing} total={rows.length} />
    </div>
  );
}
