import { Node } from "@tiptap/core";
import Image from "@tiptap/extension-image";
import Subscript from "@tiptap/extension-subscript";
import Superscript from "@tiptap/extension-superscript";
import { Table, TableCell, TableHeader, TableRow } from "@tiptap/extension-table";
import StarterKit from "@tiptap/starter-kit";
import { typesetSoon } from "@/question/Html";

const stored = '[src^="/api/v1/media/"]';

const Audio = Node.create({
  name: "audio",
  group: "inline",
  inline: true,
  atom: true,
  addAttributes: () => ({ src: {} }),
  parseHTML: () => [{ tag: `audio${stored}` }],
  renderHTML: ({ HTMLAttributes }) => ["audio", { ...HTMLAttributes, controls: "" }],
});

/** A formula. It is stored as TeX between \( and \), and is set as maths while it is edited. */
const Formula = Node.create({
  name: "formula",
  group: "inline",
  inline: true,
  atom: true,
  addAttributes: () => ({ tex: { rendered: false, parseHTML: (element) => element.textContent } }),
  parseHTML: () => [{ tag: "span[data-tex]" }],
  renderHTML: ({ node }) => ["span", { "data-tex": "" }, node.attrs.tex],
  addNodeView:
    () =>
    ({ node }) => {
      const dom = Object.assign(document.createElement("span"), {
        className: "rich",
        textContent: `\\(${node.attrs.tex}\\)`,
      });
      typesetSoon(dom);
      return { dom, ignoreMutation: () => true };
    },
});

const mathMLAttributes =
  /^(display|displaystyle|mathvariant|linethickness|stretchy|fence|accent|notation|open|close|columnalign)$/;

/** Rebuilds MathML from its elements and text alone, since pasted markup has not been through the server. */
function inertCopy(source: Element): Element {
  const copy = document.createElementNS(
    "http://www.w3.org/1998/Math/MathML",
    /^m[a-z]+$|^none$|^semantics$/.test(source.localName) ? source.localName : "mphantom",
  );
  for (const { name, value } of source.attributes) if (mathMLAttributes.test(name)) copy.setAttribute(name, value);
  for (const child of source.childNodes) {
    if (!(child instanceof Element)) copy.append(child.textContent ?? "");
    else if (!child.localName.startsWith("annotation")) copy.append(inertCopy(child));
  }
  return copy;
}

/** Imported MathML, which is kept as it came. */
const MathML = Node.create({
  name: "mathml",
  group: "inline",
  inline: true,
  atom: true,
  addAttributes: () => ({ markup: { rendered: false, parseHTML: (element) => inertCopy(element).outerHTML } }),
  parseHTML: () => [{ tag: "math" }],
  renderHTML: ({ node }) => {
    const span = document.createElement("span");
    const math = new DOMParser().parseFromString(node.attrs.markup, "text/html").querySelector("math");
    if (math) span.append(inertCopy(math));
    return span;
  },
});

export const extensions = [
  StarterKit.configure({
    heading: { levels: [3, 4] },
    link: { openOnClick: false, autolink: false },
    trailingNode: false,
  }),
  Subscript,
  Superscript,
  Image.extend({ parseHTML: () => [{ tag: `img${stored}` }] }).configure({ inline: true }),
  // Tiptap's own table carries widths as inline styles, which the page's policy refuses.
  Table.extend({ renderHTML: () => ["table", ["tbody", 0]] }),
  TableRow,
  TableHeader,
  TableCell,
  Audio,
  Formula,
  MathML,
];

export const toEditor = (html: string) => html.replace(/\\\(([^<]+?)\\\)(?![^<>]*>)/g, '<span data-tex="">$1</span>');

export const fromEditor = (html: string) => html.replace(/<span data-tex="">([^<]*)<\/span>/g, "\\($1\\)");
