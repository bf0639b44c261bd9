import { useState } from "react";
import { useSession } from "@/app/session";

export interface Draft<Value> {
  value: Value;
  set(value: Value): void;
  /** Forgets what was typed, as after saving, and continues from a value. */
  reset(value: Value): void;
  /** The value is unsaved typing from an earlier visit to this form. */
  restored: boolean;
}

/** A form's state, which survives a reload or a wrong click until the tab closes or the person signs out. */
export function useDraft<Value>(name: string, initial: Value): Draft<Value> {
  const key = `draft:${useSession().user?.id}:${name}`;
  const [state, setState] = useState(() => {
    const kept = sessionStorage.getItem(key);
    return { value: kept ? (JSON.parse(kept) as Value) : initial, restored: kept !== null };
  });
  return {
    ...state,
    set(value) {
      setState(({ restored }) => ({ value, restored }));
      try {
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        // Storage is full; the form itself still holds the text.
      }
    },
    reset(value) {
      setState({ value, restored: false });
      sessionStorage.removeItem(key);
    },
  };
}
