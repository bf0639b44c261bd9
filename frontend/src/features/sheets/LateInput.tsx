import { TextInput, type TextInputProps } from "@mantine/core";
import { useState } from "react";

/** A text box that reports its value on Enter or on leaving, since each change asks for a new preview. */
export function LateInput({ value, onDone, ...props }: TextInputProps & { value: string; onDone(text: string): void }) {
  const [typed, setTyped] = useState<{ over: string; text: string }>();
  const text = typed?.over === value ? typed.text : value;
  const done = () => text !== value && onDone(text.trim());
  return (
    <TextInput
      {...props}
      value={text}
      onChange={(event) => setTyped({ over: value, text: event.currentTarget.value })}
      onBlur={done}
      onKeyDown={(event) => event.key === "Enter" && done()}
    />
  );
}
