// Blocks that are written as source: code, and formulas and diagrams with their renderings.

import type { Node } from "prosemirror-model";
import type { NodeView, NodeViewConstructor } from "prosemirror-view";
import { drawDiagram } from "../diagrams.ts";
import { nodes } from "../model/schema.ts";
import { write } from "../model/write.ts";
import { t } from "../page/config.js";
import { make } from "../page/dom.js";
import { languageOf } from "../rich/highlight.ts";
import { moveCaret, perform } from "../rich/place.ts";
import { newRendering, render, renderSoon } from "./rendering.ts";

const DIAGRAM_PAUSE_MILLISECONDS = 400;
/** contenteditable is said again for the sake of tools that ask whether a keyboard can scroll it. */
const SOURCE = { contenteditable: "true", spellcheck: "false", autocapitalize: "off", dir: "ltr" };

/** A view whose show function follows its node, and whose parts outside the content are its own business. */
export function viewOf(first: Node, parts: Omit<NodeView, "update">, show: (node: Node) => void): NodeView {
  show(first);
  return {
    ignoreMutation: ({ type, target }) => type !== "selection" && !parts.contentDOM?.contains(target),
    // A wide rendering can take the focus, to be scrolled.
    stopEvent: (event) => event instanceof KeyboardEvent,
    ...parts,
    update(node) {
      if (node.type === first.type) show(node);
      return node.type === first.type;
    },
  };
}

const stripe = (from: number, to: number, colour: string): string =>
  `linear-gradient(#0000 ${from - 1}lh, var(--${colour}) 0 ${to}lh, #0000 0)`;

/** The backgrounds of the marked lines, and of those that a diff adds or takes away. */
function stripes(code: Node): string {
  const ranges = [...String(code.attrs.attributes["data-marked"] ?? "").matchAll(/(\d+)(?:-(\d+))?/g)];
  const diff = languageOf(code).startsWith("diff-") ? code.textContent.split("\n") : [];
  return [
    ...ranges.map(([, from, to = from]) => stripe(Number(from), Number(to), "marked")),
    ...diff.flatMap((line, index) =>
      /^[+-]/.test(line) ? stripe(index + 1, index + 1, line[0] === "+" ? "added" : "removed") : [],
    ),
  ].join();
}

export const codeView: NodeViewConstructor = (first) => {
  const file = make("figcaption", { contenteditable: "false" });
  const numbers = make("span", { class: "line-numbers", contenteditable: "false", "aria-hidden": "true" });
  const contentDOM = make("code");
  const pre = make("pre", SOURCE, numbers, contentDOM);
  const dom = make("figure", { class: "code-source" }, file, pre);
  return viewOf(first, { dom, contentDOM }, (node) => {
    const { attributes } = node.attrs;
    dom.classList.toggle("rd-code", Boolean(node.attrs.file));
    file.hidden = !node.attrs.file;
    file.textContent = node.attrs.file;
    if (languageOf(node)) pre.dataset.language = languageOf(node);
    else delete pre.dataset.language;
    numbers.hidden = !attributes["data-first-line"];
    const lines = numbers.hidden ? [] : node.textContent.split("\n");
    numbers.textContent = lines.map((_, index) => Number(attributes["data-first-line"]) + index).join("\n");
    pre.style.setProperty("--stripes", stripes(node) || "none");
  });
};

function diagramDrawer(holder: HTMLElement): (node: Node) => void {
  let source: string | null = null;
  let timer = 0;
  const draw = async (asked: string): Promise<void> => {
    const drawn = await drawDiagram(asked);
    if (asked !== source) return;
    holder.classList.toggle("is-broken", !drawn);
    holder.dataset.problem = drawn ? "" : t("diagram.broken");
    if (drawn) holder.replaceChildren(drawn);
    const written = holder.closest<HTMLElement>(".is-current.rendered-source");
    if (written && written.offsetHeight < innerHeight * 0.7) written.scrollIntoView({ block: "nearest" });
  };
  return ({ textContent }) => {
    if (textContent === source) return;
    clearTimeout(timer);
    if (textContent.trim()) timer = setTimeout(draw, source === null ? 0 : DIAGRAM_PAUSE_MILLISECONDS, textContent);
    else holder.replaceChildren();
    source = textContent;
  };
}

/** The source shows while the caret is in it, or while there is nothing else to show. */
export const renderedSourceView: NodeViewConstructor = (first, view, getPos) => {
  const isFormula = first.type === nodes.formula;
  const contentDOM = make("code", { "data-hint": t(isFormula ? "formula.hint" : "diagram.hint") });
  const rendering = newRendering("div");
  const pre = make("pre", SOURCE, contentDOM);
  const dom = make("div", { class: "rendered-source" }, pre, rendering);
  rendering.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const pos = getPos() as number;
    perform(view, (tr) => moveCaret(tr, pos + (tr.doc.nodeAt(pos) as Node).nodeSize, -1));
    view.focus();
  });
  const showFormula = (node: Node): void => render(rendering, node.textContent.trim() && write(node), []);
  return viewOf(first, { dom, contentDOM, destroy: renderSoon }, isFormula ? showFormula : diagramDrawer(rendering));
};

export const inlineFormulaView: NodeViewConstructor = (first) => {
  const dom = newRendering("span");
  return viewOf(first, { dom }, (node) => {
    render(dom, node.attrs.tex && `<p>${write(node)}</p>`, [make("code", {}, node.attrs.tex || "TeX")]);
  });
};
