import type { ItemAnswer, ItemPrompt, ItemVerdict } from "@/api/schema";

/** An answer as it is being given. A recording goes to the server beside it, in base64. */
export type Reply = ItemAnswer & { sound?: string };

/** What each item type's player component is given. */
export interface InputProps {
  prompt: ItemPrompt;
  answer: Reply;
  onChange(answer: Reply): void;
  /** Present once the answer is marked. The input is then read-only, and shows the key. */
  marked?: ItemVerdict;
  /** The id of the element that holds the question. */
  stemId: string;
  /** The school lets the browser send speech to its vendor. */
  remoteSpeech?: boolean;
}

/** For a box in which the browser must not help with spelling. */
export const unaided = {
  autoComplete: "off",
  autoCapitalize: "off",
  autoCorrect: "off",
  spellCheck: false,
  dir: "auto",
};

export const markOf = (right: boolean | undefined) => (right === undefined ? undefined : right ? "right" : "wrong");
