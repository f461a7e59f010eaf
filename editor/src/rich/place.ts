// Finding places in the document, and putting blocks there.

import { Fragment, type Mark, type MarkType, type Node, type NodeType, type ResolvedPos } from "prosemirror-model";
import {
  type Command,
  EditorState,
  NodeSelection,
  Selection,
  TextSelection,
  type Transaction,
} from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { nodes } from "../model/schema.ts";

export interface Placed {
  node: Node;
  pos: number;
}

/** Changes a transaction, and reports whether it applied. Unlike commands, these add up to one step of undo. */
export type Edit = (tr: Transaction) => boolean;

export const endOf = ({ node, pos }: Placed): number => pos + node.nodeSize;
export const isEmptyParagraph = (node?: Node | null): boolean => node?.type === nodes.paragraph && !node.childCount;

export const commandOf =
  (edit: Edit): Command =>
  (state, dispatch) => {
    const { tr } = state;
    if (!edit(tr)) return false;
    dispatch?.(tr.scrollIntoView());
    return true;
  };

export const perform = (view: EditorView, edit: Edit): boolean => commandOf(edit)(view.state, view.dispatch);

export const editOf =
  (command: Command): Edit =>
  (tr) =>
    command(EditorState.create({ doc: tr.doc, selection: tr.selection }), (done) => {
      for (const step of done.steps) tr.step(step);
      tr.setSelection(Selection.fromJSON(tr.doc, done.selection.toJSON()));
    });

/** The nodes that hold a position, innermost first. */
export const ancestorsOf = ($pos: ResolvedPos): Placed[] =>
  Array.from({ length: $pos.depth }, (_, up) => ({
    node: $pos.node($pos.depth - up),
    pos: $pos.before($pos.depth - up),
  }));

/** The selected node, if there is one, and then those that hold the selection. */
export const enclosing = (selection: Selection): Placed[] => [
  ...(selection instanceof NodeSelection ? [{ node: selection.node, pos: selection.from }] : []),
  ...ancestorsOf(selection.$from),
];

export const around = (selection: Selection, ...types: NodeType[]): Placed | undefined =>
  enclosing(selection).find(({ node }) => types.includes(node.type));

export function findAll(doc: Node, matches: (node: Node) => unknown): Placed[] {
  const found: Placed[] = [];
  doc.descendants((node, pos) => {
    if (matches(node)) found.push({ node, pos });
  });
  return found;
}

/** The whole run of the mark in which the selection begins. */
export function markAround(
  { $from, empty }: Selection,
  type: MarkType,
): { mark: Mark; from: number; to: number } | null {
  const mark = type.isInSet(empty ? $from.marks() : ($from.nodeAfter?.marks ?? []));
  if (!mark) return null;
  let run = { mark, from: $from.start(), to: $from.start() };
  for (const child of $from.parent.children) {
    const end = run.to + child.nodeSize;
    if (mark.isInSet(child.marks)) run.to = end;
    else if (end > $from.pos) break;
    else run = { mark, from: end, to: end };
  }
  return run;
}

export function moveCaret(tr: Transaction, pos: number, direction = 1): true {
  const $pos = tr.doc.resolve(pos);
  tr.setSelection(Selection.findFrom($pos, direction, true) ?? Selection.near($pos));
  return true;
}

export function selectNode(tr: Transaction, pos: number): true {
  tr.setSelection(NodeSelection.create(tr.doc, pos));
  return true;
}

/** The first place at or after a position, going outwards, where the content may stand. */
function placeFor($pos: ResolvedPos, content: Fragment): number {
  for (let depth = $pos.depth; depth >= 0; depth--) {
    const index = depth === $pos.depth ? $pos.index(depth) : $pos.indexAfter(depth);
    if ($pos.node(depth).canReplace(index, index, content))
      return depth === $pos.depth ? $pos.pos : $pos.after(depth + 1);
  }
  return $pos.before(1);
}

/** Goes on writing on an empty line after a position. */
export function openLine(tr: Transaction, pos: number): true {
  const line = nodes.paragraph.create();
  const place = placeFor(tr.doc.resolve(pos), Fragment.from(line));
  if (!isEmptyParagraph(tr.doc.nodeAt(place))) tr.insert(place, line);
  tr.setSelection(TextSelection.create(tr.doc, place + 1));
  return true;
}

/** Puts blocks in the place of an empty line, or else beside the current one, so that no word is split. */
export function insertBlocks(tr: Transaction, blocks: readonly Node[]): true {
  const { $to, empty } = tr.selection;
  const content = Fragment.from(blocks);
  const fits = $to.depth > 0 && $to.node(-1).canReplace($to.index(-1), $to.indexAfter(-1), content);
  const isBefore = fits && empty && $to.parent.type === nodes.paragraph && $to.parentOffset === 0;
  const from = isBefore ? $to.before() : placeFor($to, content);
  tr.replaceWith(from, isBefore && isEmptyParagraph($to.parent) ? $to.after() : from, content);
  const isWrittenIn = !blocks[0].isAtom && ![nodes.figure, nodes.gallery].includes(blocks[0].type);
  return isWrittenIn ? moveCaret(tr, from) : openLine(tr, from + content.size);
}
