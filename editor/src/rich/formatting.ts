// Marks, and the kinds of block that a paragraph can be turned into.

import { wrapIn } from "prosemirror-commands";
import type { Attrs, MarkType, Node, NodeType } from "prosemirror-model";
import { liftListItem, wrapInList } from "prosemirror-schema-list";
import { AllSelection, type EditorState, NodeSelection, TextSelection, type Transaction } from "prosemirror-state";
import { canJoin, liftTarget } from "prosemirror-transform";
import { showToast } from "../../../static/js/page.js";
import { taskBox } from "../model/blocks.ts";
import { textEnd } from "../model/document.ts";
import { classIn, withClass } from "../model/html.ts";
import { CALLOUT, marks, nodes, schema } from "../model/schema.ts";
import { t } from "../page/config.js";
import { around, type Edit, editOf, enclosing, endOf, findAll, markAround, moveCaret, type Placed } from "./place.ts";

type Selected = EditorState | Transaction;

export interface Format {
  isActive(selected: Selected): boolean;
  toggle: Edit;
}

function hasMark({ doc, selection, storedMarks }: Selected, type: MarkType): boolean {
  if (selection.empty) return type.isInSet(storedMarks ?? selection.$from.marks()) !== undefined;
  const found = new Set<boolean>();
  for (const { $from, $to } of selection.ranges) {
    doc.nodesBetween($from.pos, $to.pos, (node, pos, parent) => {
      const words = node.text?.slice(Math.max(0, $from.pos - pos), $to.pos - pos).trim();
      if (words && parent?.type.allowsMarkType(type)) found.add(type.isInSet(node.marks) !== undefined);
    });
  }
  return found.has(true) && !found.has(false);
}

/** A double click takes the space after a word too, where Markdown cannot end a mark. */
function trimmed(doc: Node, from: number, to: number): [number, number] {
  const text = doc.textBetween(from, to, "", "\ufffc");
  if (!text.trim()) return [from, to];
  return [from + text.length - text.trimStart().length, to - text.length + text.trimEnd().length];
}

const markFormat = (type: MarkType): Format => ({
  isActive: (selected) => hasMark(selected, type),
  toggle(tr) {
    const isOn = hasMark(tr, type);
    if (tr.selection.empty) return Boolean(isOn ? tr.removeStoredMark(type) : tr.addStoredMark(type.create()));
    for (const { $from, $to } of tr.selection.ranges) {
      tr.removeMark($from.pos, $to.pos, type);
      if (!isOn) tr.addMark(...trimmed(tr.doc, $from.pos, $to.pos), type.create());
    }
    return true;
  },
});

export function setLink(tr: Transaction, href: string, words: string): true {
  const { selection } = tr;
  const old = markAround(selection, marks.link);
  const link = marks.link.create({ attributes: { ...old?.mark.attrs.attributes, href } });
  const [from, to] = old && selection.to <= old.to ? [old.from, old.to] : trimmed(tr.doc, selection.from, selection.to);
  if (!href) tr.removeMark(from, to, marks.link);
  else if (from === to) tr.replaceSelectionWith(schema.text(words, link.addToSet(selection.$from.marks())), false);
  else tr.addMark(from, to, link).setSelection(TextSelection.near(tr.doc.resolve(to), -1));
  return true;
}

/** Conversions work on text, so a selected block counts as all of its text. */
function selectText(tr: Transaction): void {
  const { selection, doc } = tr;
  if (selection instanceof AllSelection) {
    const end = textEnd(doc);
    tr.setSelection(TextSelection.between(doc.resolve(0), doc.resolve(end)));
  }
  if (!(selection instanceof NodeSelection) || selection.node.isAtom) return;
  tr.setSelection(TextSelection.between(doc.resolve(selection.from + 1), doc.resolve(selection.to - 1)));
}

export function setLines(tr: Transaction, type: NodeType, attrs: Attrs = {}): true {
  selectText(tr);
  const done = tr.steps.length;
  tr.doc.nodesBetween(tr.selection.from, tr.selection.to, (node, pos) => {
    if (!node.isTextblock || node.type === nodes.button) return;
    const kept = { gap: node.attrs.gap, attributes: node.type.spec.code ? {} : node.attrs.attributes, ...attrs };
    const inside = tr.mapping.slice(done).map(pos + 1);
    tr.setBlockType(inside, inside, type, kept);
  });
  return true;
}

const heading = (tag: string): Format => ({
  isActive: ({ selection }) => around(selection, nodes.heading)?.node.attrs.tag === tag,
  toggle(tr) {
    if (this.isActive(tr)) return setLines(tr, nodes.paragraph);
    leaveLists(tr);
    return setLines(tr, nodes.heading, { tag });
  },
});

function leaveLists(tr: Transaction): void {
  selectText(tr);
  while (editOf(liftListItem(nodes.item))(tr));
}

function listKind({ selection }: Selected): string | undefined {
  if (around(selection, nodes.item)?.node.attrs.task) return "tasks";
  return around(selection, nodes.bullets, nodes.numbers)?.node.type.name;
}

function joinLists(tr: Transaction, list: Placed): void {
  for (const pos of [endOf(list), list.pos]) {
    const { nodeBefore, nodeAfter } = tr.doc.resolve(pos);
    const isAlike = !nodeBefore?.lastChild?.attrs.task === !nodeAfter?.firstChild?.attrs.task;
    if (nodeBefore?.type === nodeAfter?.type && isAlike && canJoin(tr.doc, pos)) tr.join(pos);
  }
}

const list = (kind: string, type: NodeType): Format => ({
  isActive: (selected) => listKind(selected) === kind,
  toggle(tr) {
    selectText(tr);
    if (listKind(tr) === kind) return editOf(liftListItem(nodes.item))(tr);
    const isNew = !listKind(tr);
    if (isNew && !(setLines(tr, nodes.paragraph) && editOf(wrapInList(type))(tr))) return false;
    const found = around(tr.selection, nodes.bullets, nodes.numbers);
    if (!found) return false;
    const { node, pos } = found;
    if (node.type !== type) tr.setNodeMarkup(pos, type, { gap: node.attrs.gap, end: node.attrs.end });
    node.forEach((item, offset) => {
      const task = kind === "tasks" ? (item.attrs.task ?? taskBox(false)) : null;
      tr.setNodeAttribute(pos + 1 + offset, "task", task).setNodeAttribute(pos + 1 + offset, "start", task ? " " : "");
    });
    if (isNew) joinLists(tr, { node, pos });
    return true;
  },
});

/** Takes a quotation or a box away from around its content. Its title becomes a paragraph. */
export function unwrap(tr: Transaction, { node, pos }: Placed): boolean {
  node.forEach((child, offset) => {
    if (child.type === nodes.line) tr.setNodeMarkup(pos + 1 + offset, nodes.paragraph);
  });
  const range = tr.doc.resolve(pos + 1).blockRange(tr.doc.resolve(pos + node.nodeSize - 1));
  const target = range && liftTarget(range);
  return range !== null && target !== null && Boolean(tr.lift(range, target));
}

export function wrapperKind({ type, attrs }: Node): string | undefined {
  if (type === nodes.quote) return classIn(attrs.attributes, /^rd-pull$/) ? "pullQuote" : "quote";
  if (type !== nodes.box) return undefined;
  return attrs.tag === "details" ? "toggle" : classIn(attrs.attributes, CALLOUT) ? "callout" : undefined;
}

const wrapperAround = ({ selection }: Selected): Placed | undefined =>
  enclosing(selection).find(({ node }) => wrapperKind(node));

const wrapper = (kind: string, type: NodeType, attrs: Attrs): Format => ({
  isActive: (selected) => enclosing(selected.selection).some(({ node }) => wrapperKind(node) === kind),
  toggle(tr) {
    const old = enclosing(tr.selection).find(({ node }) => wrapperKind(node) === kind);
    if (old) return unwrap(tr, old);
    const other = wrapperAround(tr);
    if (other?.node.type === nodes.quote && type === nodes.quote) {
      const attributes = withClass(other.node.attrs.attributes, /^rd-pull$/, attrs.attributes?.class ?? "");
      return Boolean(tr.setNodeAttribute(other.pos, "attributes", attributes));
    }
    if (other && tr.selection instanceof NodeSelection && tr.selection.from === other.pos) {
      selectText(tr);
      unwrap(tr, other);
    }
    selectText(tr);
    if (!editOf(wrapIn(type, attrs))(tr)) return false;
    if (kind !== "toggle") return true;
    const { pos } = wrapperAround(tr) as Placed;
    return moveCaret(tr.insert(pos + 1, nodes.line.create({ tag: "summary" })), pos);
  },
});

/** The selected paragraphs become one block of source. */
export function setSource(tr: Transaction, type: NodeType, attrs: Attrs | null = null): boolean {
  selectText(tr);
  const range = tr.selection.$from.blockRange(tr.selection.$to);
  if (!range?.parent.canReplaceWith(range.startIndex, range.endIndex, type)) return false;
  if (!range.parent.children.slice(range.startIndex, range.endIndex).every((block) => block.isTextblock)) return false;
  const chosen = tr.doc.cut(range.start, range.end);
  if (findAll(chosen, (node) => [nodes.noteMark, nodes.inlineHTML].includes(node.type)).length > 0) {
    showToast(t("notPlain"), true);
    return false;
  }
  const text = tr.doc.textBetween(range.start, range.end, "\n");
  tr.replaceWith(range.start, range.end, type.create(attrs, text ? schema.text(text) : null));
  return moveCaret(tr, range.start + 1 + text.length);
}

const source = (type: NodeType): Format => ({
  isActive: ({ selection }) => around(selection, type) !== undefined,
  toggle: (tr) => (around(tr.selection, type) ? setLines(tr, nodes.paragraph) : setSource(tr, type)),
});

export const FORMATS: Record<string, Format> = {
  bold: markFormat(marks.bold),
  italic: markFormat(marks.italic),
  strike: markFormat(marks.strike),
  code: markFormat(marks.monospace),
  paragraph: {
    isActive: () => false,
    toggle(tr) {
      const box = around(tr.selection, nodes.item, nodes.heading) ? undefined : wrapperAround(tr);
      leaveLists(tr);
      return box ? unwrap(tr, box) : setLines(tr, nodes.paragraph);
    },
  },
  h2: heading("h2"),
  h3: heading("h3"),
  h4: heading("h4"),
  bullets: list("bullets", nodes.bullets),
  numbers: list("numbers", nodes.numbers),
  tasks: list("tasks", nodes.bullets),
  quote: wrapper("quote", nodes.quote, {}),
  pullQuote: wrapper("pullQuote", nodes.quote, { attributes: { class: "rd-pull" } }),
  callout: wrapper("callout", nodes.box, { tag: "aside", attributes: { class: "rd-note" } }),
  toggle: wrapper("toggle", nodes.box, { tag: "details" }),
  codeBlock: source(nodes.code),
  formula: source(nodes.formula),
  diagram: source(nodes.diagram),
};
