import { matchEditor, orderingEditor } from "./ArrangingEditors";
import { choiceEditor, multiChoiceEditor } from "./ChoiceEditor";
import type { TypeEditor } from "./editor";
import { gapFillEditor } from "./GapFillEditor";
import { essayEditor, listeningEditor, speakingEditor, textEditor } from "./LanguageEditors";
import { numericEditor } from "./NumericEditor";
import { shortTextEditor } from "./ShortTextEditor";
import { trueFalseEditor } from "./TrueFalseEditor";

const editors: Record<string, TypeEditor> = {
  choice: choiceEditor,
  multi_choice: multiChoiceEditor,
  true_false: trueFalseEditor,
  short_text: shortTextEditor,
  numeric: numericEditor,
  matching: matchEditor,
  ordering: orderingEditor,
  gap_fill: gapFillEditor,
  essay: essayEditor,
  listening: listeningEditor,
  speaking: speakingEditor,
  text: textEditor,
};

export function editorOf(type: string): TypeEditor {
  const editor = editors[type];
  if (!editor) throw new Error(`no editor for the item type ${type}`);
  return editor;
}
