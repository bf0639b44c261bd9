import { choiceEditor, multiChoiceEditor } from "./ChoiceEditor";
import type { TypeEditor } from "./editor";
import { shortTextEditor } from "./ShortTextEditor";
import { trueFalseEditor } from "./TrueFalseEditor";

const editors: Record<string, TypeEditor> = {
  choice: choiceEditor,
  multi_choice: multiChoiceEditor,
  true_false: trueFalseEditor,
  short_text: shortTextEditor,
};

export function editorOf(type: string): TypeEditor {
  const editor = editors[type];
  if (!editor) throw new Error(`no editor for the item type ${type}`);
  return editor;
}
