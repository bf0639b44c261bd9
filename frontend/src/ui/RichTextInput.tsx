import { Input } from "@mantine/core";
import { RichTextEditor } from "@mantine/tiptap";
import { NodeSelection } from "@tiptap/pm/state";
import { type Editor, useEditor } from "@tiptap/react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { uploadMedia } from "./media";
import { notifyError } from "./notify";
import classes from "./RichTextInput.module.css";
import { type Insertion, InsertionDialog } from "./richtext/dialogs";
import { extensions, fromEditor, toEditor } from "./richtext/extensions";
import { labels, Toolbar } from "./richtext/Toolbar";

interface Props {
  label: string;
  /** HTML. */
  value: string;
  onChange(html: string): void;
  /** Makes it one line with a brief toolbar, and says what Enter does. */
  onEnter?(): void;
  autoFocus?: boolean;
  invalid?: boolean;
  /** Controls that act on the text, shown under it. */
  children?(editor: Editor): ReactNode;
}

export function RichTextInput({ label, value, onChange, onEnter, autoFocus, invalid, children }: Props) {
  const enter = useRef(onEnter);
  enter.current = onEnter;
  const shown = useRef(value);
  const [insertion, insert] = useState<Insertion>();
  const addFile = (file: File) =>
    uploadMedia(file).then(
      (src) => insert(file.type.startsWith("image/") ? { type: "image", src, alt: "" } : { type: "audio", src }),
      notifyError,
    );
  // A word processor pastes its text together with a picture of it.
  function takeFile(data: DataTransfer | null): boolean {
    const file = data?.types.includes("text/plain") ? undefined : data?.files[0];
    if (file) void addFile(file);
    return file !== undefined;
  }
  function reopen(selection: unknown): boolean {
    const node = selection instanceof NodeSelection ? selection.node : undefined;
    const editable = node && ["image", "formula"].includes(node.type.name);
    if (editable) insert({ type: node.type.name, ...node.attrs, alt: node.attrs.alt ?? "" } as Insertion);
    return editable === true;
  }
  const editor = useEditor({
    extensions,
    content: toEditor(value),
    injectCSS: false,
    // Typing 2*3*4 or "1. " must stay as it was typed.
    enableInputRules: false,
    enablePasteRules: false,
    editorProps: {
      attributes: { role: "textbox", "aria-label": label, "aria-multiline": String(!onEnter), dir: "auto" },
      handlePaste: (_, event) => takeFile(event.clipboardData),
      handleDrop: (_, event, _slice, moved) => !moved && takeFile(event.dataTransfer),
      handleDoubleClick: (view) => reopen(view.state.selection),
      handleKeyDown: (view, event) => {
        if (event.key !== "Enter" || event.shiftKey) return false;
        // Ctrl+Enter belongs to the form around the editor.
        if (event.ctrlKey || event.metaKey || reopen(view.state.selection)) return true;
        enter.current?.();
        return enter.current !== undefined;
      },
    },
    onUpdate: ({ editor }) => {
      const html = fromEditor(editor.getHTML());
      shown.current = html === "<p></p>" ? "" : html;
      onChange(shown.current);
    },
  });
  useEffect(() => {
    if (value === shown.current) return;
    shown.current = value;
    editor.commands.setContent(toEditor(value), { emitUpdate: false });
  }, [editor, value]);
  useEffect(() => {
    if (autoFocus && !editor.isDestroyed) editor.view.focus();
  }, [editor, autoFocus]);
  const toolbar = <Toolbar editor={editor} insert={insert} addFile={addFile} brief={!!onEnter} />;
  return (
    <>
      <RichTextEditor
        editor={editor}
        labels={labels}
        variant="subtle"
        classNames={classes}
        mod={{ invalid, line: !!onEnter }}
      >
        {!onEnter && toolbar}
        <RichTextEditor.Content />
        {onEnter && toolbar}
      </RichTextEditor>
      {children?.(editor)}
      {insertion && <InsertionDialog editor={editor} start={insertion} close={() => insert(undefined)} />}
    </>
  );
}

/** A RichTextInput under its label. */
export function RichTextField({ description, ...props }: Props & { description?: string }) {
  return (
    <Input.Wrapper label={props.label} labelElement="div" description={description} descriptionProps={{ mb: 4 }}>
      <RichTextInput {...props} />
    </Input.Wrapper>
  );
}
