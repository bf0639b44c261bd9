import { Button, FileButton } from "@mantine/core";
import { RichTextEditor } from "@mantine/tiptap";
import { type Icon, IconMathFunction, IconMicrophone, IconPhoto, IconTable } from "@tabler/icons-react";
import { type Editor, useEditorState } from "@tiptap/react";
import { t } from "@/i18n";
import type { Insertion } from "./dialogs";

interface Props {
  editor: Editor;
  insert(insertion: Insertion): void;
  addFile(file: File): void;
  /** Only a picture and maths. */
  brief: boolean;
}

export function Toolbar({ editor, insert, addFile, brief }: Props) {
  const inTable = useEditorState({ editor, selector: (state) => state.editor.isActive("table") });
  const control = (label: string, Picture: Icon, onClick: () => void) => (
    <RichTextEditor.Control aria-label={label} title={label} onClick={onClick}>
      <Picture size={16} stroke={1.5} />
    </RichTextEditor.Control>
  );
  const chain = () => editor.chain().focus();
  const tableActions = [
    [t("Add a row"), () => chain().addRowAfter().run()],
    [t("Add a column"), () => chain().addColumnAfter().run()],
    [t("Remove the row"), () => chain().deleteRow().run()],
    [t("Remove the column"), () => chain().deleteColumn().run()],
    [t("Remove the table"), () => chain().deleteTable().run()],
  ] as const;
  return (
    <RichTextEditor.Toolbar>
      <RichTextEditor.ControlsGroup>
        {!brief && (
          <>
            <RichTextEditor.Bold />
            <RichTextEditor.Italic />
            <RichTextEditor.Underline />
            <RichTextEditor.Subscript />
            <RichTextEditor.Superscript />
            <RichTextEditor.BulletList />
            <RichTextEditor.OrderedList />
            {control(t("Insert a table"), IconTable, () => chain().insertTable({ rows: 3, cols: 2 }).run())}
            {control(t("Insert a sound"), IconMicrophone, () => insert({ type: "audio" }))}
          </>
        )}
        <FileButton
          accept="image/*"
          inputProps={{ "aria-label": t("Picture file") }}
          onChange={(file) => file && addFile(file)}
        >
          {({ onClick }) => control(t("Insert a picture"), IconPhoto, onClick)}
        </FileButton>
        {control(t("Insert maths"), IconMathFunction, () => insert({ type: "formula", tex: "" }))}
      </RichTextEditor.ControlsGroup>
      {inTable &&
        !brief &&
        tableActions.map(([label, run]) => (
          <Button key={label} size="compact-xs" variant="subtle" onClick={run}>
            {label}
          </Button>
        ))}
    </RichTextEditor.Toolbar>
  );
}

/** For the controls that Mantine provides. */
export const labels = {
  boldControlLabel: t("Bold"),
  italicControlLabel: t("Italic"),
  underlineControlLabel: t("Underline"),
  subscriptControlLabel: t("Subscript"),
  superscriptControlLabel: t("Superscript"),
  bulletListControlLabel: t("Bullet list"),
  orderedListControlLabel: t("Ordered list"),
};
