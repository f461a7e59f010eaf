// Blocks that are shown whole: cards, the table of contents and marks of places. Also the checkbox of a task.

import type { Node } from "prosemirror-model";
import { Plugin } from "prosemirror-state";
import type { EditorView, NodeViewConstructor } from "prosemirror-view";
import { taskBox } from "../model/blocks.ts";
import { display, shown } from "../model/display.ts";
import { nodes } from "../model/schema.ts";
import { t } from "../page/config.js";
import { all, closest, make } from "../page/dom.js";
import { findAll } from "../rich/place.ts";
import { uploadById } from "../upload.ts";
import { newRendering, render } from "./rendering.ts";
import { viewOf } from "./source.ts";

export const stopEvent = ({ target }: Event): boolean => closest(target, ".upload, audio") !== null;

/** Shows a node's markup or, until its file has arrived, the upload. */
export function follow(dom: HTMLElement, showHTML: (html: string) => void): (node: Node) => void {
  let last: Node | null = null;
  return (node) => {
    if (last?.sameMarkup(node)) return;
    last = node;
    const upload = uploadById(node.attrs.upload);
    dom.classList.toggle("is-uploading", upload !== undefined);
    showHTML(node.attrs.html);
    if (!upload) return;
    dom.append(upload.row);
    upload.preview().then((canvas) => canvas && last === node && dom.prepend(canvas));
  };
}

export const cardView: NodeViewConstructor = (first) => {
  const rendering = newRendering("div");
  const dom = make("div", { class: "card-block" });
  const show = (html: string): void => {
    dom.replaceChildren(rendering);
    render(rendering, html, display(html));
  };
  return viewOf(first, { dom, stopEvent }, follow(dom, show));
};

export const contentsView: NodeViewConstructor = (first) => {
  const label = make("p", { class: "rd-label" }, t("tool.contents"));
  return viewOf(
    first,
    { dom: make("nav", { class: "rd-toc contents-block", role: "none" }, label, make("ol")) },
    () => {},
  );
};

export const placeView: NodeViewConstructor = (first) => {
  const dom = make("div", { class: "place-block" });
  return viewOf(first, { dom }, (node) => {
    dom.dataset.place = node.attrs.html.includes("[preview]") ? "preview" : "subscribe";
    dom.textContent = t(`place.${dom.dataset.place}`);
  });
};

function listHeadings(view: EditorView): void {
  for (const list of all(view.dom, ":scope > .contents-block > ol")) {
    const headings = findAll(view.state.doc, ({ type, attrs }) => type === nodes.heading && attrs.tag <= "h4");
    const items = headings.map(({ node }) =>
      make("li", { "data-level": node.attrs.tag.slice(1) }, make("a", {}, node.textContent)),
    );
    const next = make("ol", {}, ...items);
    if (!next.isEqualNode(list)) list.replaceWith(next);
  }
}

export const contents = new Plugin({
  view(view) {
    listHeadings(view);
    return { update: (_, before) => before.doc !== view.state.doc && listHeadings(view) };
  },
});

export const itemView: NodeViewConstructor = (first, view, getPos) => {
  const dom = make("li", shown(first.attrs.attributes));
  if (!first.attrs.task) return { dom, contentDOM: dom };
  const box = make("input", {
    type: "checkbox",
    tabindex: "-1",
    contenteditable: "false",
    "aria-label": t("task.done"),
  });
  const contentDOM = make("div");
  box.checked = "checked" in first.attrs.task;
  box.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("change", () => {
    view.dispatch(view.state.tr.setNodeAttribute(getPos() as number, "task", taskBox(box.checked)));
  });
  dom.classList.add("task");
  dom.append(box, contentDOM);
  return { dom, contentDOM, stopEvent: ({ target }) => target === box };
};
