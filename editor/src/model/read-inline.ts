// Reads a run of text and of the elements within a line.

import type { Mark, Node } from "prosemirror-model";
import { attributesOf, serialize } from "./html.ts";
import { MARK_TAGS, marks, nodes, schema } from "./schema.ts";

const MARK_OF = new Map(
  Object.entries(MARK_TAGS).flatMap(([name, tags]) => tags.split(" ").map((tag) => [tag, schema.marks[name]] as const)),
);
const COLLAPSED = /([ \t\n\f\r]{2,}|[\t\n\f\r])/;
const LEADING_SPACE = /^[ \t\n\f\r]*/;

type Piece = string | Element;

const piecesOf = (children: Iterable<ChildNode>): Piece[] =>
  [...children].map((child) => (child instanceof Element ? child : (child.textContent ?? "")));

/** Takes the white space off the start of a piece, if that is text. */
function takeSpace(pieces: Piece[], index: number): string {
  const piece = pieces[index];
  if (typeof piece !== "string") return "";
  const space = LEADING_SPACE.exec(piece)?.[0] ?? "";
  pieces[index] = piece.slice(space.length);
  return space;
}

/** A single space stays, since the author may have stopped between two words. */
function takeLastSpace(pieces: Piece[]): string {
  const last = pieces.at(-1);
  if (typeof last !== "string") return "";
  const parts = last.split(COLLAPSED);
  const space = parts.at(-1) === "" ? (parts.at(-2) ?? "") : "";
  pieces[pieces.length - 1] = last.slice(0, last.length - space.length);
  return space;
}

function readText(text: string, within: readonly Mark[]): Node[] {
  return text.split(COLLAPSED).flatMap((part, index) => {
    if (index % 2) return [schema.text(" ", marks.space.create({ spelling: part }).addToSet(within))];
    return part ? [schema.text(part, within)] : [];
  });
}

export function readInline(children: Iterable<ChildNode>): { content: Node[]; start: string; end: string } {
  let serial = 0;
  const read = (pieces: Piece[], within: readonly Mark[]): Node[] =>
    pieces.flatMap((piece, index) => {
      if (typeof piece === "string") return readText(piece, within);
      const [tag, attributes] = [piece.localName, attributesOf(piece)];
      if (tag === "br") return nodes.lineBreak.create({ attributes, end: takeSpace(pieces, index + 1) }, null, within);
      if (tag === "rd-ref") return nodes.noteMark.create({ attributes }, null, within);
      if (piece.matches("code.rd-math") && !piece.firstElementChild) {
        return nodes.inlineFormula.create({ attributes, tex: piece.textContent }, null, within);
      }
      const mark = piece.hasChildNodes() && MARK_OF.get(tag)?.create({ tag, attributes, serial: ++serial });
      if (mark) return read(piecesOf(piece.childNodes), mark.addToSet(within));
      return nodes.inlineHTML.create({ html: serialize(piece) }, null, within);
    });
  const pieces = piecesOf(children);
  const [start, end] = [takeSpace(pieces, 0), takeLastSpace(pieces)];
  return { content: read(pieces, []), start, end };
}
