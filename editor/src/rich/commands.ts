// Everything that a button, a menu or a shortcut can do to rich text, by name.

import type { Transaction } from "prosemirror-state";
import * as tables from "prosemirror-tables";
import { newTable, taskBox } from "../model/blocks.ts";
import { placeMark, tag } from "../model/html.ts";
import { marks, nodes } from "../model/schema.ts";
import { ARRANGEMENTS } from "./arranging.ts";
import { FORMATS, setLink } from "./formatting.ts";
import { insertNote, leaveNote, removeNote } from "./notes.ts";
import { around, type Edit, editOf, insertBlocks, markAround, selectNode } from "./place.ts";

const CONTENTS = tag("p", { class: "rd-toc" }, "[toc]");

function inlineFormula(tr: Transaction): boolean {
  const { $from, $to } = tr.selection;
  if (!$from.sameParent($to) || !$from.parent.type.contentMatch.matchType(nodes.inlineFormula)) return false;
  tr.replaceSelectionWith(nodes.inlineFormula.create({ tex: tr.doc.textBetween($from.pos, $to.pos) }));
  return selectNode(tr, $from.pos);
}

function ruby(tr: Transaction): boolean {
  const { $from, $to, empty } = tr.selection;
  if (markAround(tr.selection, marks.ruby)) return true;
  return !empty && $from.sameParent($to) && Boolean(tr.addMark($from.pos, $to.pos, marks.ruby.create()));
}

function html(tr: Transaction): boolean {
  const block = nodes.html.create();
  insertBlocks(tr, [block]);
  return selectNode(tr, tr.selection.$from.before() - block.nodeSize);
}

function headerRow(tr: Transaction): boolean {
  const table = around(tr.selection, nodes.table);
  // The writer gives a row without a section the one that suits its cells.
  return table !== undefined && editOf(tables.toggleHeader("row"))(tr.setNodeAttribute(table.pos + 1, "section", null));
}

function tick(tr: Transaction): boolean {
  const item = around(tr.selection, nodes.item);
  const task = item?.node.attrs.task;
  return Boolean(item && task && tr.setNodeAttribute(item.pos, "task", taskBox(!("checked" in task))));
}

export const EDITS: Record<string, Edit> = {
  ...Object.fromEntries(
    Object.entries(FORMATS).map(([name, format]) => [name, (tr: Transaction) => format.toggle(tr)]),
  ),
  ...ARRANGEMENTS,
  unlink: (tr) => setLink(tr, "", ""),
  inlineFormula,
  ruby,
  tick,
  html,
  footnote: insertNote,
  leaveNote,
  removeNote,
  rule: (tr) => insertBlocks(tr, [nodes.rule.create()]),
  table: (tr) => insertBlocks(tr, [newTable()]),
  button: (tr) => insertBlocks(tr, [nodes.button.create()]),
  contents: (tr) => insertBlocks(tr, [nodes.contents.create({ html: CONTENTS })]),
  preview: (tr) => insertBlocks(tr, [nodes.place.create({ html: placeMark("preview") })]),
  subscribe: (tr) => insertBlocks(tr, [nodes.place.create({ html: placeMark("subscribe") })]),
  addRow: editOf(tables.addRowAfter),
  addColumn: editOf(tables.addColumnAfter),
  removeRow: editOf(tables.deleteRow),
  removeColumn: editOf(tables.deleteColumn),
  mergeCells: editOf(tables.mergeCells),
  splitCell: editOf(tables.splitCell),
  headerRow,
};
