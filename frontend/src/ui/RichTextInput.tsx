import { RichTextEditor } from "@mantine/tiptap";
import { IconMathFunction } from "@tabler/icons-react";
import Subscript from "@tiptap/extension-subscript";
import Superscript from "@tiptap/extension-superscript";
import { type Editor, useEditor } from "@tiptap/react";
import StarterKit from "@tiptap/starter-kit";
import { useEffect, useRef } from "react";
import { t } from "@/i18n";
import classes from "./RichTextInput.module.css";

const extensions = [
  StarterKit.configure({
    heading: { levels: [3, 4] },
    link: { openOnClick: false, autolink: false },
    trailingNode: false,
  }),
  Subscript,
  Superscript,
];

interface Props {
  label: string;
  /** HTML. */
  value: string;
  onChange(html: string): void;
  /** Makes it one line without a toolbar, and says what Enter does. */
  onEnter?(): void;
  autoFocus?: boolean;
  invalid?: boolean;
}

export function RichTextInput({ label, value, onChange, onEnter, autoFocus, invalid }: Props) {
  const enter = useRef(onEnter);
  enter.current = onEnter;
  const shown = useRef(value);
  const editor = useEditor({
    extensions,
    content: value,
    injectCSS: false,
    // Typing 2*3*4 or "1. " must stay as it was typed.
    enableInputRules: false,
    enablePasteRules: false,
    editorProps: {
      attributes: { role: "textbox", "aria-label": label, "aria-multiline": String(!onEnter), dir: "auto" },
      handleKeyDown: (_, event) => {
        if (event.key !== "Enter" || event.shiftKey) return false;
        // Ctrl+Enter belongs to the form around the editor.
        if (event.ctrlKey || event.metaKey) return true;
        enter.current?.();
        return enter.current !== undefined;
      },
    },
    onUpdate: ({ editor }) => {
      shown.current = editor.isEmpty ? "" : editor.getHTML();
      onChange(shown.current);
    },
  });
  useEffect(() => {
    if (value === shown.current) return;
    shown.current = value;
    editor.commands.setContent(value, { emitUpdate: false });
  }, [editor, value]);
  useEffect(() => {
    if (autoFocus && !editor.isDestroyed) editor.view.focus();
  }, [editor, autoFocus]);
  return (
    <RichTextEditor editor={editor} variant="subtle" classNames={classes} mod={{ invalid, line: !!onEnter }}>
      {!onEnter && <Toolbar editor={editor} />}
      <RichTextEditor.Content />
    </RichTextEditor>
  );
}

function Toolbar({ editor }: { editor: Editor }) {
  const insertMaths = () => editor.chain().focus().insertContent("\\(\\frac{1}{2}\\)").run();
  return (
    <RichTextEditor.Toolbar>
      <RichTextEditor.ControlsGroup>
        <RichTextEditor.Bold />
        <RichTextEditor.Italic />
        <RichTextEditor.Underline />
        <RichTextEditor.Subscript />
        <RichTextEditor.Superscript />
        <RichTextEditor.BulletList />
        <RichTextEditor.OrderedList />
        <RichTextEditor.Control aria-label={t("Insert maths")} title={t("Insert maths")} onClick={insertMaths}>
          <IconMathFunction size={16} stroke={1.5} />
        </RichTextEditor.Control>
      </RichTextEditor.ControlsGroup>
    </RichTextEditor.Toolbar>
  );
}
