// Puts what was pasted at the selection.

import { Fragment, type Node, Slice } from "prosemirror-model";
import { Selection, type Transaction } from "prosemirror-state";
import { notesOf } from "../model/document.ts";
import { nameOf } from "../model/footnotes.ts";
import { nodes } from "../model/schema.ts";
import { write } from "../model/write.ts";
import { randomId } from "../page/backup.js";
import { addNotes } from "../rich/notes.ts";
import { around, insertBlocks, isEmptyParagraph, moveCaret, openLine } from "../rich/place.ts";
import type { Clip } from "./own.ts";

/** Gives the notes new names, except those that the article already has, whose marks are only being moved. */
function renameNotes(clip: Node, article: Node): { blocks: readonly Node[]; notes: readonly Node[] } {
  const known = new Map(notesOf(article)?.children.map((note) => [nameOf(note), write(note)]));
  const fresh = notesOf(clip)?.children.filter((note) => known.get(nameOf(note)) !== write(note)) ?? [];
  const names = new Map(fresh.map((note) => [nameOf(note), randomId()]));
  const rename = (node: Node): Node => {
    if (node.isText || names.size === 0) return node;
    const name = [nodes.note, nodes.noteMark].includes(node.type) && names.get(nameOf(node));
    return node.type.create(
      { ...node.attrs, ...(name && { attributes: { name } }) },
      node.children.map(rename),
      node.marks,
    );
  };
  return { blocks: clip.children.filter(({ type }) => type !== nodes.notes).map(rename), notes: fresh.map(rename) };
}

function insertWithinLine(tr: Transaction, blocks: readonly Node[]): void {
  const lines = blocks.flatMap((block, index) => [...(index ? [nodes.lineBreak.create()] : []), ...block.children]);
  tr.replaceSelection(new Slice(Fragment.from(lines), 0, 0));
}

function insertApart(tr: Transaction, blocks: readonly Node[]): void {
  const { $from } = tr.selection;
  const content = Fragment.from(blocks);
  const fits = $from.parent.isTextblock && $from.node(-1).canReplace($from.index(-1), $from.index(-1), content);
  if (!fits) return void insertBlocks(tr, blocks);
  const isInside = $from.parentOffset > 0 && $from.pos < $from.end();
  if (isInside) tr.split($from.pos);
  const from = $from.parentOffset === 0 ? $from.before() : $from.pos + 1;
  tr.replaceWith(from, isEmptyParagraph($from.parent) ? $from.after() : from, content);
  const end = Selection.findFrom(tr.doc.resolve(from + content.size), -1);
  if (end?.$from.parent.type.isInGroup("block") && end.empty) moveCaret(tr, end.from);
  else openLine(tr, from + content.size);
}

export function insertClip(tr: Transaction, { doc, isWhole }: Clip): true {
  const { blocks, notes } = renameNotes(doc, tr.doc);
  if (blocks.length === 0) return true;
  const isLine = blocks.length === 1 && blocks[0].type === nodes.paragraph;
  if (isLine && !isWhole && tr.selection.$from.parent.inlineContent) {
    insertWithinLine(tr, blocks);
  } else {
    if (tr.selection.$from.parent.inlineContent) tr.deleteSelection();
    const { $from } = tr.selection;
    const { parent, parentOffset, nodeBefore } = $from;
    const isMidSentence = parentOffset > 0 && ($from.pos < $from.end() || Boolean(nodeBefore?.text?.endsWith(" ")));
    const holdsOneLine =
      [nodes.caption, nodes.line].includes(parent.type) || (isLine && $from.depth > 1 && parent.isTextblock);
    const isParagraph = (block?: Node): number => Number(block?.type === nodes.paragraph);
    if ((holdsOneLine && blocks.every((block) => block.isTextblock)) || (isLine && isMidSentence)) {
      insertWithinLine(tr, blocks);
    } else if (blocks[0].type.isInGroup("list") && blocks.length === 1 && around(tr.selection, nodes.item)) {
      insertItems(tr, blocks[0].children);
    } else if (!isWhole && parentOffset > 0 && parent.type === nodes.paragraph && isParagraph(blocks[0])) {
      tr.replaceSelection(new Slice(Fragment.from(blocks), 1, isParagraph(blocks.at(-1))));
    } else {
      insertApart(tr, blocks);
    }
  }
  addNotes(tr, notes);
  tr.setMeta("isAction", true);
  return true;
}

function insertItems(tr: Transaction, items: readonly Node[]): void {
  const { node, pos } = around(tr.selection, nodes.item) as { node: Node; pos: number };
  const isEmpty = node.childCount === 1 && isEmptyParagraph(node.firstChild);
  const from = isEmpty || tr.selection.from === pos + 2 ? pos : pos + node.nodeSize;
  tr.replaceWith(from, isEmpty ? pos + node.nodeSize : from, items);
  moveCaret(tr, from + Fragment.from(items).size, -1);
}
