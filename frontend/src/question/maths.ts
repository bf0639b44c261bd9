import katex from "katex";

/** Replaces TeX between \( and \) with MathML, which needs no fonts and which screen readers speak. */
export function typeset(root: HTMLElement): void {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  for (const text of texts) {
    const parts = text.data.split(/\\\((.+?)\\\)/s);
    if (parts.length === 1) continue;
    text.replaceWith(...parts.map((part, index) => (index % 2 === 0 ? part : formula(part))));
  }
}

function formula(tex: string): HTMLElement {
  const span = document.createElement("span");
  katex.render(tex, span, { output: "mathml", throwOnError: false, maxSize: 10, strict: false });
  return span;
}
