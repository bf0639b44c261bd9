import { Button, FileButton, FileInput, Textarea } from "@mantine/core";
import { IconFileSpreadsheet } from "@tabler/icons-react";
import { useState } from "react";
import { t } from "@/i18n";
import { Empty } from "@/ui/Status";
import classes from "./FileChooser.module.css";

interface Props {
  hint: string;
  /** The label of the box to paste into, and the name of the file that it makes. */
  pasting?: { label: string; name: string };
  onFile?(file: File): void;
  /** In place of onFile, to take several at once. */
  onFiles?(files: File[]): void;
}

export function FileChooser({
  hint,
  pasting = { label: t("Or paste cells here"), name: t("Pasted cells") },
  onFile,
  onFiles,
}: Props) {
  const [over, setOver] = useState(false);
  const [typed, setTyped] = useState("");
  const take = (files: File[]) => files[0] && (onFiles ? onFiles(files) : onFile?.(files[0]));
  const sendText = (text: string) => take([new File([text], pasting.name)]);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Dropping is a short cut for the button inside.
    <div
      className={classes.drop}
      data-over={over || undefined}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        take([...event.dataTransfer.files]);
      }}
    >
      <Empty icon={IconFileSpreadsheet} title={t("Drop a file here, just as it is")} text={hint}>
        <FileButton
          multiple={onFiles !== undefined}
          onChange={(chosen) => take([chosen ?? []].flat())}
          inputProps={{ "aria-label": t("File") }}
        >
          {(props) => <Button {...props}>{t("Choose a file")}</Button>}
        </FileButton>
        <Textarea
          aria-label={pasting.label}
          placeholder={pasting.label}
          rows={typed ? 5 : 1}
          w={260}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
          onPaste={(event) => {
            const text = event.clipboardData.getData("text/plain");
            if (typed !== "" || !text.includes("\n")) return;
            event.preventDefault();
            sendText(text);
          }}
        />
        {typed && (
          <Button variant="default" onClick={() => sendText(typed)}>
            {t("Preview")}
          </Button>
        )}
      </Empty>
    </div>
  );
}

/** The compact form, for a sheet that is one field among others. */
export function SheetInput(props: { value: File | null; onChange(file: File | null): void }) {
  return (
    <FileInput
      label={t("Excel or CSV file")}
      placeholder={t("Choose a file")}
      accept=".xlsx,.xls,.csv,.tsv,.txt"
      {...props}
    />
  );
}
