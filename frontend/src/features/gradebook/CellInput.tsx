import { type ClipboardEvent, type KeyboardEvent, type RefObject, useLayoutEffect, useRef, useState } from "react";
import classes from "./Gradebook.module.css";
import { parsePasted } from "./marks";

interface Props {
  label: string;
  shown: string;
  invalid: boolean;
  readOnly: boolean;
  /** True once the teacher has moved into the grid; until then the cell does not take the focus. */
  engaged: RefObject<boolean>;
  page: number;
  onMove(rows: number, columns: number): void;
  onEnter(text: string): void;
  onDiscard(): void;
  onPaste(cells: string[][]): void;
}

const far = 1e6;

/** The active cell. Typing replaces its mark, and leaving it saves. */
export function CellInput({
  label,
  shown,
  invalid,
  readOnly,
  engaged,
  page,
  onMove,
  onEnter,
  onDiscard,
  onPaste,
}: Props) {
  const [typed, setTyped] = useState<string>();
  const pending = useRef<string>(undefined);
  const input = useRef<HTMLInputElement>(null);
  const type = (text?: string) => {
    pending.current = text;
    setTyped(text);
  };
  useLayoutEffect(() => {
    if (engaged.current) input.current?.focus({ preventScroll: true });
  }, [engaged]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: A new mark must be selected again, so that typing replaces it.
  useLayoutEffect(() => {
    if (typed === undefined && document.activeElement === input.current) input.current?.select();
  }, [shown, typed]);

  function commit() {
    if (pending.current !== undefined && (pending.current !== shown || invalid)) onEnter(pending.current);
    type(undefined);
  }

  function moveFor({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): [number, number] | undefined {
    const step = ctrlKey || metaKey ? far : 1;
    const turn = shiftKey ? -1 : 1;
    const moves: Record<string, [number, number]> = {
      ArrowUp: [-step, 0],
      ArrowDown: [step, 0],
      Enter: [turn, 0],
      PageUp: [-page, 0],
      PageDown: [page, 0],
    };
    // While typing, the side arrows move the caret and Tab moves on; otherwise Tab leaves the grid.
    if (typed !== undefined) return key === "Tab" ? [0, turn] : moves[key];
    return { ...moves, ArrowLeft: [0, -step], ArrowRight: [0, step], Home: [0, -far], End: [0, far] }[key] as
      | [number, number]
      | undefined;
  }

  function onKeyDown(event: KeyboardEvent) {
    const move = event.nativeEvent.isComposing ? undefined : moveFor(event);
    if (move) {
      event.preventDefault();
      commit();
      onMove(...move);
    } else if (event.key === "Escape") {
      type(undefined);
      if (invalid) onDiscard();
    } else if (event.key === "F2" && !readOnly) {
      type(typed ?? shown);
      input.current?.setSelectionRange(far, far);
    }
  }

  function paste(event: ClipboardEvent) {
    const cells = parsePasted(event.clipboardData.getData("text/plain"));
    if (readOnly || cells.flat().length < 2) return;
    event.preventDefault();
    type(undefined);
    onPaste(cells);
  }

  return (
    <input
      ref={input}
      className={classes.input}
      aria-label={label}
      aria-invalid={invalid}
      autoComplete="off"
      maxLength={200}
      readOnly={readOnly}
      value={typed ?? shown}
      onInput={(event) => type(event.currentTarget.value)}
      onChange={(event) => type(event.currentTarget.value)}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={commit}
      onKeyDown={onKeyDown}
      onPaste={paste}
    />
  );
}
