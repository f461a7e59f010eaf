// Turns the document into another with the least change, so that the caret, the history and uploads keep their places.

import { Fragment, type Node } from "prosemirror-model";
import type { Transaction } from "prosemirror-state";
import { isEmptyLine, write } from "../model/write.ts";
import { endOf, type Placed } from "./place.ts";

const spelling = (block: Node): string => block.attrs.gap + write(block);

function replaceBlocks(tr: Transaction, from: number, to: number, blocks: Node[]): void {
  const [old, next] = [tr.doc.content.cut(from, to), Fragment.from(blocks)];
  const start = old.findDiffStart(next);
  const end = old.findDiffEnd(next);
  if (start === null || !end) return;
  const isOneLine = old.childCount === 1 && blocks.length === 1 && blocks[0].isTextblock && start > 0;
  if (!isOneLine) return void tr.replaceWith(from, to, next);
  const overlap = Math.max(0, start - Math.min(end.a, end.b));
  tr.replaceWith(from + start, from + end.a + overlap, blocks[0].content.cut(start - 1, end.b + overlap - 1));
}

export function patch(tr: Transaction, next: Node): Transaction {
  const wanted = next.children.filter((block) => !isEmptyLine(block));
  const places = Map.groupBy(wanted.keys(), (index) => spelling(wanted[index]));
  const stored: Placed[] = [];
  tr.doc.forEach((node, pos) => {
    if (!isEmptyLine(node) && write(node)) stored.push({ node, pos });
  });
  const changes: [from: number, to: number, blocks: Node[]][] = [];
  let [taken, end] = [0, 0];
  let stale: Placed[] = [];
  for (const block of [...stored, null]) {
    const index = block ? places.get(spelling(block.node))?.find((place) => place >= taken) : wanted.length;
    if (index === undefined) {
      stale.push(block as Placed);
      continue;
    }
    const last = stale.at(-1);
    const range: [number, number] = last ? [stale[0].pos, endOf(last)] : [end, end];
    changes.push([...range, wanted.slice(taken, index)]);
    [taken, stale, end] = [index + 1, [], block ? endOf(block) : end];
  }
  // With nothing stored, the empty lines are all there is, and the caret is in one of them.
  if (stored.length === 0 && wanted.length > 0) changes[0][1] = tr.doc.content.size;
  for (const change of changes.reverse()) replaceBlocks(tr, ...change);
  return tr.setDocAttribute("end", next.attrs.end);
}
