import { type FormEvent, type ReactNode, useEffect, useRef } from "react";
import type { DeliveryState, ItemPrompt } from "@/api/schema";
import { ReadAloud } from "./Aids";

interface Props {
  state: DeliveryState;
  prompt: ItemPrompt;
  heading: string;
  onSubmit(): void;
  /** The answer has been marked, so the way on takes the focus. */
  marked?: boolean;
  children: ReactNode;
}

/** The frame of one question. Give it a new key for each. */
export function Card({ state, prompt, heading, onSubmit, marked, children }: Props) {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const target = marked ? "button[type=submit]" : ".question:not(:has(.passage)) .typed";
    (form.current?.querySelector<HTMLElement>(target) ?? form.current?.querySelector("h2"))?.focus();
  }, [marked]);
  function submit(event: FormEvent) {
    event.preventDefault();
    onSubmit();
  }
  return (
    <form ref={form} className="card" onSubmit={submit}>
      <div className="card-head">
        <h2 tabIndex={-1} className={state.young ? "visually-hidden" : "count"}>
          {heading}
        </h2>
        {state.read_aloud && <ReadAloud prompt={prompt} young={state.young ?? false} />}
      </div>
      {children}
    </form>
  );
}
