// Footnotes while they are written. A note whose mark is gone is only hidden, so that the mark can be pasted elsewhere.

import { Fragment, type Node } from "prosemirror-model";
import { Plugin, TextSelection, type Transaction } from "prosemirror-state";
import { Decoration, DecorationSet } from "prosemirror-view";
import { notesOf } from "../model/document.ts";
import { nameOf } from "../model/footnotes.ts";
import { nodes } from "../model/schema.ts";
import { randomId } from "../page/backup.js";
import { t } from "../page/config.js";
import { around, type Edit, endOf, findAll, moveCaret, type Placed, perform } from "./place.ts";

const marksIn = (doc: Node): Placed[] => findAll(doc, (node) => node.type === nodes.noteMark);
const notesIn = (doc: Node): Placed[] => findAll(doc, (node) => node.type === nodes.note);
const namesIn = (doc: Node): string[] => [...new Set(marksIn(doc).map(({ node }) => nameOf(node)))];
const newNote = (name: string): Node => nodes.note.create({ attributes: { name } }, nodes.paragraph.create());

export function addNotes(tr: Transaction, notes: readonly Node[]): void {
  const { size } = tr.doc.content;
  if (notes.length === 0) return;
  if (notesOf(tr.doc)) tr.insert(size - 1, notes);
  else tr.insert(size, nodes.notes.create(null, notes));
}

function visitNote(tr: Transaction, name: string): boolean {
  const note = notesIn(tr.doc).find(({ node }) => nameOf(node) === name);
  return note !== undefined && moveCaret(tr, endOf(note), -1);
}

/** Adds a mark and its empty note, and gives their name. The label is what a typed definition knows it by. */
export function markNote(tr: Transaction, label = ""): string {
  const { $to } = tr.selection;
  if (!$to.parent.type.contentMatch.matchType(nodes.noteMark)) return "";
  const name = `${label}-${randomId()}`;
  addNotes(tr.insert($to.pos, nodes.noteMark.create({ attributes: { name } })), [newNote(name)]);
  return name;
}

export const insertNote: Edit = (tr) => visitNote(tr, markNote(tr));

export function defineNote(tr: Transaction, label: string): boolean {
  const name = namesIn(tr.doc).findLast((other) => other.startsWith(`${label}-`));
  return name !== undefined && visitNote(tr, name);
}

export const visitSelectedNote: Edit = (tr) => {
  const mark = around(tr.selection, nodes.noteMark);
  return mark !== undefined && visitNote(tr, nameOf(mark.node));
};

function marksOfCurrentNote({ doc, selection }: Transaction): Placed[] {
  const note = around(selection, nodes.note);
  return note ? marksIn(doc).filter(({ node }) => nameOf(node) === nameOf(note.node)) : [];
}

export const leaveNote: Edit = (tr) => {
  const [mark] = marksOfCurrentNote(tr);
  return mark !== undefined && moveCaret(tr, endOf(mark));
};

export const removeNote: Edit = (tr) => {
  const marks = marksOfCurrentNote(tr);
  if (!leaveNote(tr)) return false;
  for (const mark of marks.reverse()) tr.delete(mark.pos, endOf(mark));
  return true;
};

/** Gives each mark a note, and keeps the notes in the order of their marks. */
export function orderNotes(tr: Transaction): void {
  const names = namesIn(tr.doc);
  const notes = notesOf(tr.doc)?.children ?? [];
  if (names.every((name, index) => notes[index] && nameOf(notes[index]) === name)) return;
  const byName = new Map(notes.map((note) => [nameOf(note), note]));
  const ordered = [...new Set([...names, ...byName.keys()])].map((name) => byName.get(name) ?? newNote(name));
  if (notes.length === 0) {
    addNotes(tr, ordered);
    return;
  }
  const current = around(tr.selection, nodes.note);
  const offset = tr.selection.from - (current?.pos ?? 0);
  const end = tr.doc.content.size - 1;
  tr.replaceWith(end - Fragment.from(notes).size, end, ordered);
  const moved = current && notesIn(tr.doc).find(({ node }) => node === current.node);
  if (moved) tr.setSelection(TextSelection.near(tr.doc.resolve(moved.pos + offset)));
}

function numbering(doc: Node): DecorationSet {
  if (!notesOf(doc)) return DecorationSet.empty;
  const numbers = new Map(namesIn(doc).map((name, index) => [name, String(index + 1)]));
  const decorations = [...marksIn(doc), ...notesIn(doc)].map((placed) => {
    const number = numbers.get(nameOf(placed.node));
    const label = placed.node.isInline && { role: "img", "aria-label": t("noteMark", { number: number ?? "" }) };
    return Decoration.node(
      placed.pos,
      endOf(placed),
      number ? { "data-number": number, ...label } : { hidden: "true" },
    );
  });
  return DecorationSet.create(doc, decorations);
}

export const notes = new Plugin<DecorationSet>({
  state: {
    init: (_, { doc }) => numbering(doc),
    apply: (tr, numbers) => (tr.docChanged ? numbering(tr.doc) : numbers),
  },
  props: {
    decorations(state) {
      return this.getState(state);
    },
    handleClickOn: (view, _, node) =>
      node.type === nodes.noteMark && perform(view, (tr) => visitNote(tr, nameOf(node))),
  },
});
