import "./question.css";
import { useLayoutEffect, useRef } from "react";

let maths: typeof import("./maths") | undefined;

/** Sets the TeX in an element, loading KaTeX the first time. */
export function typesetSoon(element: HTMLElement): void {
  if (maths) {
    maths.typeset(element);
    return;
  }
  void import("./maths").then((loaded) => {
    maths = loaded;
    maths.typeset(element);
  });
}

/** The words of some HTML, with each picture as its description. */
export function plainText(html: string): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const picture of body.querySelectorAll("img")) picture.replaceWith(` ${picture.alt} `);
  return body.textContent?.trim() ?? "";
}

/** Shows HTML that the server has cleaned. Nothing else may be passed to it. */
export function Html({ html, id, className = "" }: { html: string; id?: string; className?: string }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    element.innerHTML = html;
    for (const sound of element.querySelectorAll("audio")) sound.controls = true;
    if (html.includes("\\(")) typesetSoon(element);
  }, [html]);
  return <div ref={ref} id={id} className={`rich ${className}`} dir="auto" />;
}
