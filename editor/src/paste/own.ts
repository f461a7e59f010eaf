// Copying from the editor. What is pasted back is the model itself, so nothing of it is lost on the way.

import { Fragment, type Node } from "prosemirror-model";
import { type EditorState, Selection, TextSelection } from "prosemirror-state";
import { CellSelection } from "prosemirror-tables";
import type { EditorView } from "prosemirror-view";
import { notesOf, writeDocument } from "../model/document.ts";
import { nameOf } from "../model/footnotes.ts";
import { parse, tag } from "../model/html.ts";
import { nodes, schema } from "../model/schema.ts";
import { removeBlock } from "../rich/arranging.ts";
import { around, findAll, moveCaret, perform } from "../rich/place.ts";

/** The model travels within the HTML, since not every clipboard keeps a type of our own. */
const MODEL = "data-redink";

export interface Clip {
  /** The blocks, with the notes of their marks. */
  doc: Node;
  /** Its first and last paragraphs are whole ones, which stay apart from their new neighbours. */
  isWhole: boolean;
}

/** The blocks that a selection of text covers from edge to edge. A triple click may end at the start of the next. */
function wholeBlocks({ selection, doc }: EditorState): { from: number; to: number } | null {
  const { $from, from } = selection;
  if ($from.parent.type.spec.code && $from.sameParent(selection.$to)) return null;
  const endsInNext = selection.$to.parentOffset === 0 && !$from.sameParent(selection.$to);
  const $to = endsInNext ? (Selection.findFrom(doc.resolve(selection.$to.before()), -1)?.$to ?? $from) : selection.$to;
  const range = $from.blockRange($to);
  if (!range || (range.depth > 0 && range.endIndex - range.startIndex < 2)) return null;
  const [first, last] = [
    Selection.findFrom(doc.resolve(range.start), 1),
    Selection.findFrom(doc.resolve(range.end), -1),
  ];
  return first?.from === from && last?.to === $to.pos ? { from: range.start, to: range.end } : null;
}

function selectedBlocks(state: EditorState, whole: ReturnType<typeof wholeBlocks>): Fragment {
  const { selection, doc } = state;
  const { from, to } = whole ?? selection;
  if (selection instanceof CellSelection) {
    const { content } = selection.content();
    return content.firstChild?.type === nodes.table ? content : Fragment.from(nodes.table.create(null, content));
  }
  const $from = doc.resolve(from);
  let { content } = doc.slice(from, to);
  if (content.firstChild?.isInline) return Fragment.from(nodes.paragraph.create(null, content));
  for (let depth = $from.sharedDepth(to); depth > 0 && !nodes.doc.validContent(content); depth--) {
    content = Fragment.from($from.node(depth).copy(content));
  }
  return completed(content);
}

/** A selection that begins or ends within a figure or a table leaves that short of its parts. */
function completed(content: Fragment): Fragment {
  return Fragment.from(
    content.content.flatMap((node) => {
      if (node.isLeaf || node.isTextblock) return node;
      return node.type.createAndFill(node.attrs, completed(node.content)) ?? [];
    }),
  );
}

export function copy(view: EditorView, event: ClipboardEvent): boolean {
  const { state } = view;
  const { selection } = state;
  if (selection.empty || !event.clipboardData) return false;
  const whole = selection instanceof TextSelection ? wholeBlocks(state) : null;
  const selected = selectedBlocks(state, whole).content;
  const blocks = selected.filter(({ type }) => type !== nodes.notes);
  const text = Fragment.from(blocks.length > 0 ? blocks : selected);
  const names = findAll(nodes.doc.create(null, text), ({ type }) => type === nodes.noteMark).map(({ node }) =>
    nameOf(node),
  );
  const notes = notesOf(state.doc)?.children.filter((note) => names.includes(nameOf(note))) ?? [];
  const doc = nodes.doc.create(null, notes.length > 0 ? [...blocks, nodes.notes.create(null, notes)] : blocks);
  event.preventDefault();
  event.clipboardData.setData("text/plain", text.textBetween(0, text.size, "\n\n"));
  if (blocks.length > 0 && !(selection.$from.parent.type.spec.code && selection.$from.sameParent(selection.$to))) {
    const isWhole = whole !== null || (!(selection instanceof TextSelection) && !selection.$from.parent.inlineContent);
    event.clipboardData.setData(
      "text/html",
      tag("div", { [MODEL]: JSON.stringify({ doc, isWhole }) }, writeDocument(doc)),
    );
  }
  if (event.type !== "cut") return true;
  return perform(view, (tr) => {
    tr.setMeta("isAction", true);
    if (whole) return moveCaret(tr.deleteRange(whole.from, whole.to), Math.min(whole.from, tr.doc.content.size));
    const figure = around(selection, nodes.figure, nodes.item);
    return figure?.pos === selection.from ? removeBlock(tr) : Boolean(tr.deleteSelection());
  });
}

export function ownClip(html: string): Clip | null {
  if (!html.includes(MODEL)) return null;
  try {
    const { doc, isWhole } = JSON.parse(parse(html).querySelector(`[${MODEL}]`)?.getAttribute(MODEL) ?? "");
    const node = schema.nodeFromJSON(doc);
    node.check();
    return { doc: node, isWhole };
  } catch {
    return null;
  }
}
