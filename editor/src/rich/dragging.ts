// Drags a block with the pointer. It lands between blocks, or a picture beside another, and never within a line.

import type { EditorView } from "prosemirror-view";
import { isPicture } from "../model/blocks.ts";
import { nodes } from "../model/schema.ts";
import { byId } from "../page/dom.js";
import { moveBeside, moveBlock } from "./arranging.ts";
import { ancestorsOf, endOf, type Placed, selectNode } from "./place.ts";

const SLACK_PIXELS = 5;
const SCROLL_ZONE_PIXELS = 110;
const LINE_PIXELS = 3;

interface Landing {
  target: Placed;
  side: "top" | "bottom" | "left" | "right";
}

export const boxOf = (view: EditorView, { pos }: Placed): DOMRect =>
  (view.nodeDOM(pos) as Element).getBoundingClientRect();

/** The blocks at a point, or nearest to it, innermost first. */
export function blocksAt(view: EditorView, x: number, y: number): Placed[] {
  const { doc } = view.state;
  const column = view.dom.getBoundingClientRect();
  const left = Math.min(Math.max(x, column.left + 48), column.right - 8);
  const found = view.posAtCoords({ left, top: Math.min(Math.max(y, column.top + 1), column.bottom - 1) });
  if (!found) return [];
  const $pos = doc.resolve(found.inside >= 0 ? found.inside : found.pos);
  const before = $pos.nodeBefore?.isBlock ? { node: $pos.nodeBefore, pos: $pos.pos - $pos.nodeBefore.nodeSize } : null;
  const after = $pos.nodeAfter?.isBlock ? { node: $pos.nodeAfter, pos: $pos.pos } : null;
  const isAbove = before && found.inside < 0 && (!after || y - boxOf(view, before).bottom < boxOf(view, after).top - y);
  const nearest = isAbove ? before : after;
  return [...(nearest ? [nearest] : []), ...ancestorsOf($pos)];
}

function landingAt(view: EditorView, block: Placed, x: number, y: number): Landing | null {
  const holders = blocksAt(view, x, y);
  const parentOf = ({ pos }: Placed) => view.state.doc.resolve(pos).parent;
  if (holders.some(({ node, pos }) => pos === block.pos || node.type === nodes.notes)) return null;
  const picture = isPicture(block.node) && holders.find(({ node }) => isPicture(node));
  if (picture) {
    const { left, width } = boxOf(view, picture);
    const across = (x - left) / width;
    const reach = parentOf(picture).type === nodes.gallery ? 0.5 : 0.25;
    if (across >= 0 && Math.min(across, 1 - across) <= reach)
      return { target: picture, side: across < 0.5 ? "left" : "right" };
  }
  const takesIt = (holder: Placed): boolean =>
    holder.node.type === nodes.item
      ? block.node.type === nodes.item
      : holder.node.type.isInGroup("block") && [nodes.doc, nodes.box].includes(parentOf(holder).type);
  const target = holders.find(takesIt);
  if (!target) return null;
  const { top, height } = boxOf(view, target);
  return { target, side: y < top + height / 2 ? "top" : "bottom" };
}

function showLanding(view: EditorView, landing: Landing | null): void {
  const line = byId("rd-drop-line");
  line.hidden = !landing;
  if (!landing) return;
  const box = boxOf(view, landing.target);
  const edge = box[landing.side] + (landing.side === "top" || landing.side === "left" ? -6 : 3);
  const isAcross = landing.side === "top" || landing.side === "bottom";
  const place = isAcross ? [box.left, edge, box.width, LINE_PIXELS] : [edge, box.top, LINE_PIXELS, box.height];
  for (const [index, name] of ["left", "top", "width", "height"].entries())
    line.style.setProperty(name, `${place[index]}px`);
}

function drop(view: EditorView, block: Placed, { target, side }: Landing): void {
  const { tr } = view.state;
  const pos =
    side === "left" || side === "right"
      ? moveBeside(tr, block, target, side === "left")
      : moveBlock(tr, block, side === "top" ? target.pos : endOf(target));
  selectNode(tr, pos);
  view.dispatch(tr);
}

/** Follows a pointer that went down on a block or its handle. If it goes up without having moved, that is a click. */
export function drag(view: EditorView, start: PointerEvent, block: Placed, onClick = (): void => {}): void {
  const listening = new AbortController();
  const { signal } = listening;
  let pointer = start;
  let isMoving = false;
  // An upload or another tab may change the document meanwhile, but the selection follows the block.
  const current = (): Placed => ({
    node: view.state.doc.nodeAt(view.state.selection.from) ?? block.node,
    pos: view.state.selection.from,
  });
  const landing = (): Landing | null => landingAt(view, current(), pointer.clientX, pointer.clientY);
  const follow = (): void => {
    if (signal.aborted) return;
    const [up, down] = [SCROLL_ZONE_PIXELS - pointer.clientY, pointer.clientY - innerHeight + SCROLL_ZONE_PIXELS / 2];
    scrollBy(0, (Math.max(0, down) * 2 - Math.max(0, up)) / 4);
    showLanding(view, landing());
    requestAnimationFrame(follow);
  };
  const stop = (): void => {
    listening.abort();
    byId("rd-rich").classList.remove("is-dragging");
    showLanding(view, null);
  };
  const { tr } = view.state;
  selectNode(tr, block.pos);
  view.dispatch(tr);
  view.focus();
  start.preventDefault();
  const onMove = (event: PointerEvent): void => {
    pointer = event;
    if (isMoving || Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLACK_PIXELS) return;
    isMoving = true;
    byId("rd-rich").classList.add("is-dragging");
    follow();
  };
  const onUp = (): void => {
    const place = isMoving && landing();
    stop();
    if (place) drop(view, current(), place);
    else if (!isMoving) onClick();
  };
  addEventListener("pointermove", onMove, { signal });
  addEventListener("pointerup", onUp, { signal });
  addEventListener("pointercancel", stop, { signal });
  addEventListener("keydown", stop, { signal, capture: true });
}
