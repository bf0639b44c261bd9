import { Button, Group, Paper, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { body, client, messageOf } from "@/api/client";
import { api } from "@/api/queries";
import { t } from "@/i18n";
import { FileChooser } from "@/ui/FileChooser";
import { Page, Section } from "@/ui/Page";
import { Waiting } from "@/ui/Status";
import { CorpusFigures, LeftOut, Marked } from "./corpusParts";
import { OtherLanguageNote } from "./parts";
import { backToCorpora, encodeFiles } from "./words";

export function NewCorpusPage() {
  const navigate = useNavigate();
  const [name, setName] = useState("");
  const read = useMutation({
    mutationFn: async (chosen: File[]) => {
      setName(chosen[0]?.name.replace(/(\.\w{2,4})+$/, "") ?? "");
      const files = await encodeFiles(chosen);
      return { files, preview: await body(client.POST("/api/v1/corpus-preview", { body: { files } })) };
    },
    onError: () => undefined,
  });
  const store = api.useMutation("post", "/api/v1/corpora", {
    onSuccess: ({ id }) => navigate({ to: "/gap-fill/corpora/$corpusId", params: { corpusId: id } }),
  });
  const { files = [], preview } = read.data ?? {};
  return (
    <Page
      title={t("Import a corpus")}
      back={backToCorpora}
      subtitle={t("Only you and administrators can read it, until you share it.")}
    >
      {read.error && (
        <Text role="alert" c="var(--bad-ink)">
          {messageOf(read.error)}
        </Text>
      )}
      {read.isPending && <Waiting />}
      {!preview && !read.isPending && (
        <FileChooser
          hint={t(
            "Texts as .txt or .docx. Errors as a sheet with the columns sentence, error and correction, as M2, or as brat .txt and .ann files. Several files or a zip will do.",
          )}
          pasting={{ label: t("Or paste text or cells here"), name: t("Pasted text") }}
          onFiles={read.mutate}
        />
      )}
      {preview && (
        <>
          <Section title={t("Preview")}>
            <CorpusFigures contents={preview} />
            {!preview.english && <OtherLanguageNote />}
            {preview.first.map((sentence) => (
              <Marked key={sentence.position} sentence={sentence} />
            ))}
            <Group align="flex-end" mt="xs">
              <TextInput
                label={t("Name")}
                dir="auto"
                w={300}
                value={name}
                onChange={(event) => setName(event.currentTarget.value)}
              />
              <Button variant="default" ms="auto" onClick={read.reset}>
                {t("Cancel")}
              </Button>
              <Button loading={store.isPending} onClick={() => store.mutate({ body: { name, files } })}>
                {t("Import")}
              </Button>
            </Group>
          </Section>
          {preview.left_out > 0 && (
            <Paper p="md">
              <LeftOut contents={preview} />
            </Paper>
          )}
        </>
      )}
    </Page>
  );
}
