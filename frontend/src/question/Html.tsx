import "./question.css";
import { useLayoutEffect, useRef } from "react";

let maths: typeof import("./maths") | undefined;

/** Shows HTML that the server has cleaned. Nothing else may be passed to it. */
export function Html({ html, id, className = "" }: { html: string; id?: string; className?: string }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    element.innerHTML = html;
    if (!html.includes("\\(")) return;
    if (maths) return maths.typeset(element);
    void import("./maths").then((loaded) => {
      maths = loaded;
      maths.typeset(element);
    });
  }, [html]);
  return <div ref={ref} id={id} className={`rich ${className}`} dir="auto" />;
}
