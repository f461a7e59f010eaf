// Enter, Backspace, Tab and the arrows, where a block needs more than plain text does.

import {
  baseKeymap,
  chainCommands,
  createParagraphNear,
  liftEmptyBlock,
  newlineInCode,
  splitBlockAs,
} from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import type { Node } from "prosemirror-model";
import { liftListItem, sinkListItem, splitListItem } from "prosemirror-schema-list";
import { NodeSelection, Plugin, Selection, TextSelection, type Transaction } from "prosemirror-state";
import { goToNextCell, nextCell } from "prosemirror-tables";
import type { EditorView } from "prosemirror-view";
import { taskBox } from "../model/blocks.ts";
import { marks, nodes, schema } from "../model/schema.ts";
import { currentBlock, removeBlock } from "./arranging.ts";
import { EDITS } from "./commands.ts";
import { setLines, unwrap, wrapperKind } from "./formatting.ts";
import { leaveNote, removeNote, visitSelectedNote } from "./notes.ts";
import {
  around,
  commandOf,
  type Edit,
  editOf,
  enclosing,
  endOf,
  isEmptyParagraph,
  moveCaret,
  openLine,
  perform,
  selectNode,
} from "./place.ts";
import { convertOnEnter, undoConversion } from "./typing.ts";

const selectedBlock = ({ selection }: { selection: Selection }): Node | null =>
  selection instanceof NodeSelection && selection.node.isBlock ? selection.node : null;

const leaveBlock: Edit = (tr) => {
  const block = enclosing(tr.selection).at(-1);
  return leaveNote(tr) || (block !== undefined && openLine(tr, endOf(block)));
};

/** Keeps the indentation of code. A third Enter at its end leaves the block. */
const enterInSource: Edit = (tr) => {
  const { $from, $to } = tr.selection;
  if (!$from.parent.type.spec.code || !$from.sameParent($to)) return false;
  const before = $from.parent.textContent.slice(0, $from.parentOffset);
  const ending = $from.pos === $from.end() && /\n[ \t]*\n[ \t]*$|\n(?:```|\$\$)$/.exec(before)?.[0];
  if (ending) return openLine(tr.delete($from.pos - ending.length, $from.pos), $from.pos - ending.length);
  return Boolean(tr.insertText(`\n${/^[ \t]*/.exec(before.slice(before.lastIndexOf("\n") + 1))?.[0]}`));
};

const isBlankRow = (row: Node): boolean => row.children.every((cell) => cell.children.every(isEmptyParagraph));

const enterInCell: Edit = (tr) => {
  const { $from } = tr.selection;
  if (!$from.node(-1)?.type.spec.tableRole || $from.node(-1).childCount > 1) return false;
  const below = () => nextCell(tr.doc.resolve($from.before(-1)), "vert", 1);
  if (!below() && isBlankRow($from.node(-2))) {
    // The Enter before this one added the row.
    if ($from.node(-3).childCount > 2) EDITS.removeRow(tr);
    return leaveBlock(tr);
  }
  if (!below()) EDITS.addRow(tr);
  return moveCaret(tr, below()?.pos ?? $from.pos);
};

/** Titles, captions and buttons have a single line. */
const enterInLine: Edit = (tr) => {
  const { $to } = tr.selection;
  if (selectedBlock(tr)) return openLine(tr, $to.pos);
  if ($to.parent.type === nodes.line && $to.indexAfter(-1) < $to.node(-1).childCount) return moveCaret(tr, $to.after());
  return [nodes.line, nodes.caption, nodes.button].includes($to.parent.type) && openLine(tr, $to.pos);
};

const enterInItem: Edit = (tr) => {
  const old = around(tr.selection, nodes.item)?.node;
  if (!old || !editOf(splitListItem(nodes.item))(tr)) return false;
  const item = around(tr.selection, nodes.item);
  if (item && old.attrs.task) tr.setNodeAttribute(item.pos, "task", taskBox(false));
  return true;
};

const enterInEmptyNoteLine: Edit = (tr) => {
  const { $from } = tr.selection;
  if (!isEmptyParagraph($from.parent) || $from.node(-1).type !== nodes.note) return false;
  if ($from.index(-1) > 0) moveCaret(tr.delete($from.before(), $from.after()), $from.before(), -1);
  return leaveNote(tr);
};

const split = splitBlockAs((node, atEnd) => {
  if (node.type !== nodes.paragraph) return atEnd ? { type: nodes.paragraph } : null;
  return { type: nodes.paragraph, attrs: { ...node.attrs, isBlank: false, start: "", end: "" } };
});

const isClosed = (node: Node): boolean =>
  node.isAtom || Boolean(node.type.spec.isolating || node.type.spec.code) || node.type === nodes.button;

/** A key that would swallow a picture, a table or code selects it first. */
function selectNeighbour(tr: Transaction, direction: -1 | 1): boolean {
  const { $from } = tr.selection;
  const neighbour = $from.node(-1).maybeChild($from.index(-1) + direction);
  if (!neighbour || !isClosed(neighbour)) return false;
  if (neighbour.type === nodes.notes) return true;
  const isEmpty = isEmptyParagraph($from.parent);
  if (isEmpty) tr.delete($from.before(), $from.after());
  return selectNode(tr, direction < 0 ? $from.before() - neighbour.nodeSize : isEmpty ? $from.before() : $from.after());
}

const backspace: Edit = (tr) => {
  const { $from, empty } = tr.selection;
  const { parent } = $from;
  if (selectedBlock(tr)) return removeBlock(tr);
  if (!empty || $from.parentOffset > 0 || !parent.isTextblock) return false;
  if (parent.type === nodes.caption) return selectNode(tr, $from.before(-1));
  if (isClosed(parent)) {
    return parent.childCount
      ? selectNode(tr, $from.before())
      : Boolean(tr.setNodeMarkup($from.before(), nodes.paragraph));
  }
  const holder = $from.node(-1);
  if ($from.index(-1) === 0) {
    if (holder.type === nodes.item) return editOf(liftListItem(nodes.item))(tr);
    if (holder.type === nodes.note) return holder.textContent !== "" || removeNote(tr);
    if (parent.type === nodes.line && wrapperKind(holder)) return unwrap(tr, { node: holder, pos: $from.before(-1) });
  }
  const before = $from.node(-1).maybeChild($from.index(-1) - 1);
  if (parent.type === nodes.heading && !isEmptyParagraph(before)) return setLines(tr, nodes.paragraph);
  if (before && !before.isTextblock && !isClosed(before) && parent.type === nodes.paragraph) {
    // After a list or a quotation the line joins the text above, and does not become another item.
    const end = Selection.findFrom(tr.doc.resolve($from.before()), -1);
    if (end?.$from.parent.type !== nodes.paragraph) return selectNode(tr, $from.before() - before.nodeSize);
    return moveCaret(tr.delete($from.before(), $from.after()).insert(end.from, parent.content), end.from);
  }
  return selectNeighbour(tr, -1);
};

const forwardDelete: Edit = (tr) => {
  const { $from, empty } = tr.selection;
  if (selectedBlock(tr)) return removeBlock(tr);
  if (!empty || !$from.parent.isTextblock || $from.pos < $from.end()) return false;
  return isClosed($from.parent) || selectNeighbour(tr, 1);
};

function indent(tr: Transaction, direction: -1 | 1): boolean {
  const { $from, to, empty } = tr.selection;
  const text = $from.parent.textContent;
  const isGo = $from.parent.attrs.inner?.class === "language-go";
  const unit = /^(\t| {2,4})\s*\S/m.exec(text)?.[1] ?? (isGo ? "\t" : "  ");
  if (empty && direction > 0) return Boolean(tr.insertText(unit));
  const first = $from.start() + text.slice(0, $from.parentOffset).lastIndexOf("\n") + 1;
  const lines = [...text.matchAll(/^[ \t]*/gm)].map((line) => ({ pos: $from.start() + line.index, space: line[0] }));
  for (const { pos, space } of lines.filter(({ pos }) => pos === first || (pos > first && pos < to)).reverse()) {
    if (direction > 0) tr.insert(pos, schema.text(unit));
    else tr.delete(pos, pos + Math.min(space.length, unit.length));
  }
  return true;
}

/** With a block selected, which Escape does, Tab always leaves the text. */
const tab =
  (direction: -1 | 1): Edit =>
  (tr) => {
    if (tr.selection instanceof NodeSelection) return false;
    if (tr.selection.$from.parent.type.spec.code) return indent(tr, direction);
    const holder = around(tr.selection, nodes.item, nodes.row)?.node;
    if (holder?.type === nodes.item)
      return editOf((direction > 0 ? sinkListItem : liftListItem)(nodes.item))(tr) || true;
    if (!holder) return false;
    const next = editOf(goToNextCell(direction));
    return next(tr) || (direction > 0 && holder.textContent !== "" && EDITS.addRow(tr) && next(tr));
  };

const escapeBlock: Edit = (tr) => {
  const block = currentBlock(tr.selection);
  return leaveNote(tr) || (block !== undefined && !selectedBlock(tr) && selectNode(tr, block.pos));
};

/** The browser has no place for the caret after marked text that ends its line. */
const leaveMarks: Edit = (tr) => {
  const { $from, empty } = tr.selection;
  if (!empty || $from.pos < $from.end()) return false;
  return marks.monospace.isInSet(tr.storedMarks ?? $from.marks()) !== undefined && Boolean(tr.setStoredMarks([]));
};

/** The browser would pass over a picture, and over source that is hidden behind its rendering. */
function arrow(view: EditorView, way: "up" | "down" | "left" | "right"): boolean {
  const direction = way === "up" || way === "left" ? -1 : 1;
  const { selection, doc } = view.state;
  const isBlock = selectedBlock(view.state) !== null;
  if (!isBlock && !(selection.empty && selection.$from.parent.isTextblock && view.endOfTextblock(way))) return false;
  if (!isBlock && around(selection, nodes.table)) return false;
  const figure = isBlock ? undefined : around(selection, nodes.figure);
  if (figure && direction < 0) return perform(view, (tr) => selectNode(tr, figure.pos));
  const { $from, from, to } = selection;
  const edge = direction < 0 ? (isBlock ? from : $from.before()) : isBlock ? to : $from.after();
  const next = Selection.findFrom(doc.resolve(edge), direction);
  if (!next) return false;
  const nextFigure = around(next, nodes.figure);
  if (nextFigure) return perform(view, (tr) => selectNode(tr, nextFigure.pos));
  const isHidden = [nodes.formula, nodes.diagram].includes(next.$from.parent.type);
  return (isHidden || isBlock) && perform(view, (tr) => Boolean(tr.setSelection(next)));
}

const lineBreak: Edit = (tr) =>
  tr.selection.$from.parent.type.contentMatch.matchType(nodes.lineBreak) !== null &&
  Boolean(tr.replaceSelectionWith(nodes.lineBreak.create()));

const firstOf = (...edits: Edit[]) => chainCommands(...edits.map(commandOf));

export const keys = keymap({
  ...baseKeymap,
  Enter: chainCommands(
    convertOnEnter,
    firstOf(visitSelectedNote, enterInSource, enterInLine, enterInCell, enterInItem, enterInEmptyNoteLine),
    createParagraphNear,
    liftEmptyBlock,
    split,
  ),
  "Shift-Enter": chainCommands(newlineInCode, commandOf(lineBreak)),
  "Mod-Enter": commandOf(leaveBlock),
  Backspace: chainCommands(undoConversion, commandOf(backspace), baseKeymap.Backspace),
  Delete: chainCommands(commandOf(forwardDelete), baseKeymap.Delete),
  Tab: commandOf(tab(1)),
  "Shift-Tab": commandOf(tab(-1)),
  Escape: commandOf(escapeBlock),
  ArrowUp: (_state, _dispatch, view) => arrow(view as EditorView, "up"),
  ArrowDown: (_state, _dispatch, view) => arrow(view as EditorView, "down"),
  ArrowLeft: (_state, _dispatch, view) => arrow(view as EditorView, "left"),
  ArrowRight: chainCommands(commandOf(leaveMarks), (_state, _dispatch, view) => arrow(view as EditorView, "right")),
  "Mod-a": chainCommands(
    commandOf((tr) => {
      const { $from, from, to } = tr.selection;
      if (!$from.parent.type.spec.code || (from === $from.start() && to === $from.end())) return false;
      return Boolean(tr.setSelection(TextSelection.create(tr.doc, $from.start(), $from.end())));
    }),
    baseKeymap["Mod-a"],
  ),
});

/** Typing never replaces a selected block. It goes into the block's own text, or onto a new line. */
function makeRoomToType(view: EditorView): false {
  const block = selectedBlock(view.state);
  const { to } = view.state.selection;
  if (block) perform(view, (tr) => (block.isAtom ? openLine(tr, to) : moveCaret(tr, to, -1)));
  return false;
}

export const typingOnBlocks = new Plugin({
  props: {
    handleDOMEvents: {
      compositionstart: makeRoomToType,
      keydown: (view, { key, keyCode, ctrlKey, metaKey }) =>
        (key?.length === 1 || keyCode === 229) && !ctrlKey && !metaKey && makeRoomToType(view),
      beforeinput: (view, { inputType }) => inputType === "insertText" && makeRoomToType(view),
    },
  },
});
