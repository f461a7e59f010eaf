// A whole article, from its stored HTML and back.

import type { Node } from "prosemirror-model";
import { compactFootnotes, expandFootnotes } from "./footnotes.ts";
import { parse, serializeChildren } from "./html.ts";
import { readBlocks } from "./read.ts";
import { nodes } from "./schema.ts";
import { writeBlocks } from "./write.ts";

export const notesOf = (doc: Node): Node | null => (doc.lastChild?.type === nodes.notes ? doc.lastChild : null);

/** Where the text ends, and any notes begin. */
export const textEnd = (doc: Node): number => doc.content.size - (notesOf(doc)?.nodeSize ?? 0);

export function readBody(body: HTMLElement): Node {
  const [blocks, end] = readBlocks([...body.childNodes], "body");
  return nodes.doc.create({ end }, blocks);
}

export function readDocument(html: string): Node {
  const body = parse(html);
  const spelled = serializeChildren(body);
  if (compactFootnotes(body)) {
    const doc = readBody(body);
    if (writeDocument(doc) === spelled) return doc;
  }
  // Footnotes of another make stay the links and the list that they are.
  return readBody(parse(spelled));
}

export function writeDocument(doc: Node): string {
  const blocks = doc.content.cut(0, textEnd(doc));
  return expandFootnotes(writeBlocks(blocks, "body"), notesOf(doc)).join("") + doc.attrs.end;
}
