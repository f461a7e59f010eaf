// Mends what an edit leaves behind.

import type { Node } from "prosemirror-model";
import { Plugin, type Transaction } from "prosemirror-state";
import { textEnd } from "../model/document.ts";
import { withAttribute } from "../model/html.ts";
import { nodes } from "../model/schema.ts";
import { takeOut } from "./arranging.ts";
import { orderNotes } from "./notes.ts";
import { endOf, findAll, type Placed } from "./place.ts";
import { settleUploads } from "./uploads.ts";

const anchorsIn = (doc: Node): Map<string, Placed[]> =>
  Map.groupBy(
    findAll(doc, (node) => node.attrs.attributes?.id),
    ({ node }) => node.attrs.attributes.id,
  );

/** Splitting or copying a block repeats its anchor. */
function dropRepeatedAnchors(tr: Transaction, before: Node): void {
  const old = anchorsIn(before);
  for (const [id, holders] of anchorsIn(tr.doc)) {
    const written = holders.toSorted((a, b) => Number(!a.node.childCount) - Number(!b.node.childCount));
    for (const { node, pos } of written.slice(old.get(id)?.length ?? 1)) {
      tr.setNodeAttribute(pos, "attributes", withAttribute(node.attrs.attributes, "id", null));
    }
  }
}

function dropEmptyFigures(tr: Transaction): void {
  const isEmpty = ({ type, firstChild }: Node): boolean =>
    type === nodes.figure && !firstChild?.attrs.html && !firstChild?.attrs.upload;
  for (let [figure] = findAll(tr.doc, isEmpty); figure; [figure] = findAll(tr.doc, isEmpty)) {
    const $pos = tr.doc.resolve(figure.pos);
    const { content } = figure.node.child(1);
    const after = $pos.parent.type === nodes.gallery ? $pos.after() : endOf(figure);
    if (content.size > 0) tr.insert(after, nodes.paragraph.create(null, content));
    takeOut(tr, figure);
  }
}

/** There is always a line to go on writing in. It is not stored while it is empty. */
export function addLastLine(tr: Transaction): Transaction {
  const end = textEnd(tr.doc);
  return tr.doc.resolve(end).nodeBefore?.type === nodes.paragraph ? tr : tr.insert(end, nodes.paragraph.create());
}

export const tidy = new Plugin({
  appendTransaction(transactions, before, { tr }) {
    if (!transactions.some(({ docChanged }) => docChanged)) return null;
    // A change of the markup around a composition would end it.
    if (transactions.some((done) => done.getMeta("composition"))) return null;
    settleUploads(tr);
    dropEmptyFigures(tr);
    dropRepeatedAnchors(tr, before.doc);
    orderNotes(tr);
    return addLastLine(tr).docChanged ? tr.setStoredMarks(transactions.at(-1)?.storedMarks ?? null) : null;
  },
});
