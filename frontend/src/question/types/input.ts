import type { ItemAnswer, ItemPrompt } from "@/api/schema";

/** What each item type's player component is given. */
export interface InputProps {
  prompt: ItemPrompt;
  answer: ItemAnswer;
  onChange(answer: ItemAnswer): void;
  /** Present once the answer is marked. The input is then read-only, and shows the key. */
  marked?: { key: ItemAnswer; score: number };
  /** The id of the element that holds the question. */
  stemId: string;
}
