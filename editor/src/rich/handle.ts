// The handle beside a block, and its menu.

import { Plugin } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { nodes } from "../model/schema.ts";
import { all, byId, closest } from "../page/dom.js";
import { eachFrame, float, phone } from "../tools/float.ts";
import { toggleInsertMenu } from "../tools/insert-menu.ts";
import { steerFocus } from "../tools/toolbar.ts";
import { blockAmong, currentBlock } from "./arranging.ts";
import { blocksAt, boxOf, drag } from "./dragging.ts";
import { endOf, isEmptyParagraph, moveCaret, openLine, type Placed, perform, selectNode } from "./place.ts";

const handle = byId("rd-handle");
const menu = byId("rd-block-menu");

export function openBlockMenu(view: EditorView): void {
  const block = currentBlock(view.state.selection);
  if (!block) return;
  const { type } = block.node;
  const holdsText = block.node.isTextblock
    ? type !== nodes.button
    : [nodes.item, nodes.quote, nodes.box].includes(type);
  byId("rd-block-kinds").hidden = !holdsText;
  perform(view, (tr) => selectNode(tr, block.pos));
  menu.hidden = false;
  const { left, top } = boxOf(view, block);
  float(menu, () => new DOMRect(phone.matches ? left : left - 24, top, 0, 28), "bottom-start", true);
  all(menu, "button")[0].focus({ preventScroll: true });
}

function place(view: EditorView, block: Placed | undefined): void {
  handle.hidden = !block;
  if (!block) return;
  const element = view.nodeDOM(block.pos) as Element;
  const [box, frame] = [element.getBoundingClientRect(), byId("rd-rich").getBoundingClientRect()];
  const line =
    block.node.isTextblock || block.node.type === nodes.item
      ? Number.parseFloat(getComputedStyle(element).lineHeight)
      : 0;
  const left = Math.min(box.left, frame.left) - frame.left;
  handle.classList.toggle("is-on-empty-line", isEmptyParagraph(block.node));
  Object.assign(handle.style, {
    top: `${box.top - frame.top + (line || 32) / 2}px`,
    left: `${Math.max(left, handle.offsetWidth + 4 - frame.left)}px`,
  });
}

export const blockHandle = new Plugin({
  props: {
    handleDOMEvents: {
      pointerdown(view, event) {
        const media = closest(event.target, ".media, .card-block");
        if (!media || closest(event.target, ".upload, audio, video") || event.button !== 0 || event.shiftKey)
          return false;
        const $pos = view.state.doc.resolve(view.posAtDOM(media, 0));
        const pos = media.matches(".media") ? $pos.before() : $pos.pos;
        const block = { node: view.state.doc.nodeAt(pos) ?? $pos.parent, pos };
        if (event.pointerType !== "touch") drag(view, event, block);
        return false;
      },
    },
    handleClickOn: (view, _, node, pos) => node.type === nodes.media && perform(view, (tr) => selectNode(tr, pos - 1)),
  },
  view(view) {
    let pointer: { x: number; y: number } | null = null;
    // While the author types, the handle shows only on an empty line, where it offers to insert.
    const blockOfHandle = (): Placed | undefined => {
      const holders = pointer ? blocksAt(view, pointer.x, pointer.y) : [];
      const gallery = holders.find(({ node }) => node.type === nodes.gallery);
      if (pointer) return gallery ?? blockAmong(holders);
      const block = view.hasFocus() ? currentBlock(view.state.selection) : undefined;
      return isEmptyParagraph(block?.node) ? block : undefined;
    };
    let block: Placed | undefined;
    const update = eachFrame(() => {
      block = phone.matches || !view.dom.checkVisibility() ? undefined : blockOfHandle();
      place(view, block);
    });
    document.addEventListener("pointermove", ({ target, clientX: x, clientY: y, buttons }) => {
      if (buttons || closest(target, "#rd-handle, #rd-block-menu, #rd-inspector, #rd-toolbar, #rd-insert")) return;
      const { top, bottom, left, right } = view.dom.getBoundingClientRect();
      pointer = y >= top && y <= bottom && x > left - 240 && x < right + 240 ? { x, y } : null;
      update();
    });
    view.dom.addEventListener("keydown", () => {
      pointer = null;
    });
    view.dom.addEventListener("focus", update);
    byId("rd-handle-grip").addEventListener("pointerdown", (event) => {
      if (block) drag(view, event, block, () => openBlockMenu(view));
    });
    byId("rd-handle-add").addEventListener("mousedown", (event) => event.preventDefault());
    byId("rd-handle-add").addEventListener("click", () => {
      const at = block;
      if (at) perform(view, (tr) => (isEmptyParagraph(at.node) ? moveCaret(tr, at.pos) : openLine(tr, endOf(at))));
      toggleInsertMenu();
    });
    steerFocus(menu, "ArrowDown", "ArrowUp");
    menu.addEventListener("focusout", ({ relatedTarget }) => {
      menu.hidden = !menu.contains(relatedTarget as Node);
    });
    return { update };
  },
});
