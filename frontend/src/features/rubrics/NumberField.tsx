import { NumberInput, type NumberInputProps } from "@mantine/core";
import { useState } from "react";

interface Props extends Omit<NumberInputProps, "value" | "onChange"> {
  value: number;
  onChange(value: number): void;
}

/** Reports a number once it is finished, since a half-typed one would move shapes for good. */
export function NumberField({ value, onChange, min = -1e6, max = 1e6, ...rest }: Props) {
  const [typed, setTyped] = useState<number | string>();
  function finish() {
    const number = Number.parseFloat(String(typed));
    if (Number.isFinite(number) && number !== value) onChange(Math.min(Math.max(number, min), max));
    setTyped(undefined);
  }
  return (
    <NumberInput
      w={84}
      {...rest}
      value={typed ?? value}
      onValueChange={({ value: text }, { source }) => source === "event" && setTyped(text)}
      withKeyboardEvents={false}
      onBlur={finish}
      onKeyDown={(event) => event.key === "Enter" && finish()}
    />
  );
}
