import type { ComponentType, ReactNode } from "react";
import type { ItemContent } from "@/api/schema";

export type AnyBody = ItemContent["body"];

export interface EditorProps<Body> {
  body: Body;
  onChange(body: Body): void;
}

/** How one type of item is written. */
export interface TypeEditor {
  /** The body of a new item, keeping what it can of the body of another type. */
  start(from?: AnyBody): AnyBody;
  render(props: EditorProps<AnyBody>): ReactNode;
}

/** Ties an editor to the body of its type, which is the only body that it is given. */
export function typeEditor<Body extends AnyBody>(
  Editor: ComponentType<EditorProps<Body>>,
  start: (from?: AnyBody) => Body,
): TypeEditor {
  return { start, render: ({ body, onChange }) => <Editor body={body as Body} onChange={onChange} /> };
}
