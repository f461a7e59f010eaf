// Moving, copying and removing whole blocks.

import type { Node } from "prosemirror-model";
import { NodeSelection, Selection, TextSelection, type Transaction } from "prosemirror-state";
import { withClass } from "../model/html.ts";
import { nodes, WIDTH } from "../model/schema.ts";
import { type Edit, enclosing, endOf, isEmptyParagraph, type Placed, selectNode } from "./place.ts";

/** Of the nodes that hold a place, the one that moves as a whole: a picture, a list's item, or an outermost block. */
export function blockAmong(holders: Placed[]): Placed | undefined {
  if (holders.at(-1)?.node.type === nodes.notes) return undefined;
  return holders.find(({ node }) => node.type === nodes.item || node.type === nodes.figure) ?? holders.at(-1);
}

export function currentBlock(selection: Selection): Placed | undefined {
  const holders = enclosing(selection);
  return selection instanceof NodeSelection && selection.node.isBlock ? holders[0] : blockAmong(holders);
}

/** Takes a block out, and with it the list or the gallery that it leaves with nothing to hold together. */
export function takeOut(tr: Transaction, block: Placed): void {
  const $pos = tr.doc.resolve(block.pos);
  const { parent } = $pos;
  if (parent.type === nodes.gallery && parent.childCount === 2) {
    const other = parent.child(1 - $pos.index());
    tr.replaceWith($pos.before(), $pos.after(), other);
  } else if (parent.childCount === 1 && !parent.type.contentMatch.matchType(nodes.paragraph)) {
    takeOut(tr, { node: parent, pos: $pos.before() });
  } else {
    tr.delete(block.pos, endOf(block));
  }
}

/** Moves a block to a place between blocks, and returns where it then is. */
export function moveBlock(tr: Transaction, block: Placed, to: number): number {
  const { parent } = tr.doc.resolve(block.pos);
  const $to = tr.doc.resolve(to);
  if ($to.parent === parent && $to.start() === tr.doc.resolve(block.pos).start()) {
    tr.insert(to, block.node);
    const isDown = to > block.pos;
    const from = isDown ? block.pos : block.pos + block.node.nodeSize;
    tr.delete(from, from + block.node.nodeSize);
    return isDown ? to - block.node.nodeSize : to;
  }
  const needsList = block.node.type === nodes.item && !$to.parent.type.isInGroup("list");
  const moved = needsList ? parent.type.create(null, block.node) : block.node;
  tr.insert(to, $to.parent.type === nodes.gallery ? ofColumnWidth(moved) : moved);
  const done = tr.steps.length;
  takeOut(tr, { ...block, pos: tr.mapping.slice(done - 1).map(block.pos) });
  return tr.mapping.slice(done).map(to) + (needsList ? 1 : 0);
}

const ofColumnWidth = ({ type, attrs, content }: Node): Node =>
  type.create({ ...attrs, gap: "", attributes: withClass(attrs.attributes, WIDTH, "") }, content);

/** Sets a picture beside another, which makes a gallery if that is not in one. */
export function moveBeside(tr: Transaction, picture: Placed, other: Placed, isBefore: boolean): number {
  if (tr.doc.resolve(other.pos).parent.type === nodes.gallery) {
    return moveBlock(tr, picture, isBefore ? other.pos : endOf(other));
  }
  tr.replaceWith(
    other.pos,
    endOf(other),
    nodes.gallery.create({ gap: other.node.attrs.gap }, ofColumnWidth(other.node)),
  );
  const pos = picture.pos > other.pos ? picture.pos + 2 : picture.pos;
  return moveBlock(tr, { ...picture, pos }, 1 + (isBefore ? other.pos : endOf(other)));
}

const shift =
  (direction: -1 | 1): Edit =>
  (tr) => {
    const { selection } = tr;
    const block = currentBlock(selection);
    if (!block) return false;
    const $pos = tr.doc.resolve(block.pos);
    const neighbour = $pos.parent.maybeChild($pos.index() + direction);
    const isLastLine = direction > 0 && isEmptyParagraph(neighbour) && neighbour === $pos.parent.lastChild;
    if (neighbour?.type === nodes.notes || neighbour?.type === nodes.line || isLastLine) return true;
    let pos: number;
    if (neighbour) {
      pos = moveBlock(tr, block, direction < 0 ? block.pos - neighbour.nodeSize : endOf(block) + neighbour.nodeSize);
    } else if ($pos.depth === 0) {
      return true;
    } else if (block.node.type === nodes.item) {
      // At the end of its list, an item takes the list along.
      selectNode(tr, $pos.before());
      shift(direction)(tr);
      pos = tr.selection.from + block.pos - $pos.before();
    } else if ($pos.node(-1).canReplaceWith($pos.index(-1), $pos.index(-1), block.node.type)) {
      pos = moveBlock(tr, block, direction < 0 ? $pos.before() : $pos.after());
    } else {
      return true;
    }
    if (!(selection instanceof TextSelection) || selection.to > endOf(block)) return selectNode(tr, pos);
    const by = pos - block.pos;
    return Boolean(tr.setSelection(TextSelection.create(tr.doc, selection.anchor + by, selection.head + by)));
  };

export function removeBlock(tr: Transaction, block = currentBlock(tr.selection)): boolean {
  if (!block) return false;
  takeOut(tr, block);
  return Boolean(tr.setSelection(Selection.near(tr.doc.resolve(Math.min(block.pos, tr.doc.content.size)))));
}

export const ARRANGEMENTS: Record<string, Edit> = {
  moveUp: shift(-1),
  moveDown: shift(1),
  remove: (tr) => removeBlock(tr),
  duplicate(tr) {
    const block = currentBlock(tr.selection);
    return block !== undefined && selectNode(tr.insert(endOf(block), block.node), endOf(block));
  },
};
