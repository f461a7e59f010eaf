// What the panel beside a block can read and set.

import type { Node } from "prosemirror-model";
import { type EditorState, NodeSelection, type Transaction } from "prosemirror-state";
import { isInTable, selectedRect } from "prosemirror-tables";
import { cardHTML, isPicture } from "../model/blocks.ts";
import {
  alter,
  attributesOf,
  classIn,
  parse,
  serializeChildren,
  tag,
  withAttribute,
  withClass,
} from "../model/html.ts";
import { ALIGNMENT, CALLOUT, LANGUAGE, marks, nodes, schema, WIDTH } from "../model/schema.ts";
import { completeAddress, halfWidth } from "../text.ts";
import { wrapperKind } from "./formatting.ts";
import { languageOf } from "./highlight.ts";
import { enclosing, markAround, moveCaret, type Placed } from "./place.ts";

/** What the panel is about. For a mark, the node is its text's block, and from and to are its run. */
export interface Subject extends Placed {
  kind: string;
  from?: number;
  to?: number;
}

interface Setting {
  read(subject: Subject, state: EditorState): string;
  write(tr: Transaction, subject: Subject, value: string, state: EditorState): void;
}

function kindOf(node: Node, parent: Node): string | undefined {
  if (node.type === nodes.figure)
    return parent.type === nodes.gallery ? "galleryPicture" : isPicture(node) ? "picture" : "player";
  if (node.type === nodes.inlineHTML) return node.attrs.html.includes("<img") ? "inlinePicture" : "html";
  if (node.attrs.upload) return undefined;
  const own = ["code", "table", "gallery", "button", "card", "html", "inlineFormula", "note"];
  return (
    own.find((name) => name === node.type.name) ?? ["callout", "toggle"].find((name) => name === wrapperKind(node))
  );
}

export function subjectOf({ selection, doc }: EditorState): Subject | undefined {
  const { $from } = selection;
  for (const type of selection instanceof NodeSelection ? [] : [marks.ruby, marks.link]) {
    const run = markAround(selection, type);
    const isMeant = run && selection.to <= run.to && (selection.empty || type === marks.ruby);
    if (isMeant) return { kind: type.name, node: $from.parent, pos: $from.before(), from: run.from, to: run.to };
  }
  for (const placed of enclosing(selection)) {
    const kind = kindOf(placed.node, doc.resolve(placed.pos).parent);
    if (kind) return { ...placed, kind };
  }
  return undefined;
}

const ofClass = (family: RegExp): Setting => ({
  read: ({ node }) => classIn(node.attrs.attributes, family),
  write: (tr, { node, pos }, name) =>
    tr.setNodeAttribute(pos, "attributes", withClass(node.attrs.attributes, family, name)),
});

const ofAttribute = (name: string, spell: (typed: string) => string | null): Setting => ({
  read: ({ node }) => (name === "open" && name in node.attrs.attributes ? "on" : (node.attrs.attributes[name] ?? "")),
  write: (tr, { node, pos }, value) =>
    tr.setNodeAttribute(pos, "attributes", withAttribute(node.attrs.attributes, name, spell(value))),
});

const ofNode = (name: string, spell = (typed: string): string => typed): Setting => ({
  read: ({ node }) => node.attrs[name] ?? "",
  write: (tr, { pos }, value) => tr.setNodeAttribute(pos, name, spell(value)),
});

const mediaOf = ({ node, pos }: Placed): Placed =>
  node.isAtom ? { node, pos } : { node: node.child(0), pos: pos + 1 };

/** The readings within a run of ruby. */
function readingsOf({ node, pos, from = 0, to = 0 }: Subject): Placed[] {
  const found: Placed[] = [];
  node.nodesBetween(from - pos - 1, to - pos - 1, (text, offset) => {
    if (marks.annotation.isInSet(text.marks)?.attrs.tag === "rt") found.push({ node: text, pos: pos + 1 + offset });
  });
  return found;
}

export const SETTINGS: Record<string, Setting> = {
  width: ofClass(WIDTH),
  callout: ofClass(CALLOUT),
  open: ofAttribute("open", (value) => (value ? "" : null)),
  lineNumbers: ofAttribute("data-first-line", (value) => (value ? "1" : null)),
  markedLines: ofAttribute(
    "data-marked",
    (typed) =>
      halfWidth(typed)
        .match(/\d+(?:-\d+)?/g)
        ?.join(",") ?? null,
  ),
  file: ofNode("file"),
  tex: ofNode("tex"),
  // An element that was left open would swallow the blocks after it.
  html: ofNode("html", (typed) => serializeChildren(parse(typed))),
  language: {
    read: ({ node }) => languageOf(node),
    write(tr, { node, pos }, typed) {
      const name = halfWidth(typed)
        .toLowerCase()
        .replace(/[^\w+#.-]/g, "");
      tr.setNodeAttribute(pos, "inner", withClass(node.attrs.inner ?? {}, LANGUAGE, name && `language-${name}`));
    },
  },
  alt: {
    read: (subject) => parse(mediaOf(subject).node.attrs.html).querySelector("img")?.alt ?? "",
    write(tr, subject, alt) {
      const { node, pos } = mediaOf(subject);
      tr.setNodeAttribute(
        pos,
        "html",
        alter(node.attrs.html, "img", (picture) => picture.setAttribute("alt", alt)),
      );
    },
  },
  pictureLink: {
    read: ({ node }) => parse(node.child(0).attrs.html).querySelector("a")?.getAttribute("href") ?? "",
    write(tr, { node, pos }, typed) {
      const href = completeAddress(typed) || typed.trim();
      const body = parse(node.child(0).attrs.html);
      const link = body.querySelector("a");
      const picture = serializeChildren(link ?? body);
      if (picture)
        tr.setNodeAttribute(
          pos + 1,
          "html",
          href ? tag("a", { ...(link && attributesOf(link)), href }, picture) : picture,
        );
    },
  },
  title: {
    read: ({ node }) => (node.child(0).type === nodes.line ? "on" : ""),
    write(tr, { node, pos }, value) {
      if (value) moveCaret(tr.insert(pos + 1, nodes.line.create()), pos);
      else tr.delete(pos + 1, pos + 1 + node.child(0).nodeSize);
    },
  },
  address: {
    read: ({ node }) => node.attrs.link?.href ?? parse(node.attrs.html).querySelector("a")?.getAttribute("href") ?? "",
    write(tr, { node, pos }, typed) {
      const href = completeAddress(typed) || typed.trim();
      if (node.type === nodes.button) return void tr.setNodeAttribute(pos, "link", { ...node.attrs.link, href });
      const link = parse(node.attrs.html).querySelector("a");
      const isBare = link?.textContent === link?.getAttribute("href");
      const kind = link?.parentElement?.className ?? "";
      const html = isBare ? cardHTML(kind, href) : alter(node.attrs.html, "a", (a) => a.setAttribute("href", href));
      if (href) tr.setNodeAttribute(pos, "html", html);
    },
  },
  reading: {
    read: (subject) => readingsOf(subject).at(-1)?.node.textContent ?? "",
    write(tr, subject, reading) {
      const old = readingsOf(subject).at(-1);
      const from = old?.pos ?? subject.to ?? 0;
      const within =
        old?.node.marks ?? marks.annotation.create().addToSet(tr.doc.resolve(from).nodeBefore?.marks ?? []);
      tr.replaceWith(from, from + (old?.node.nodeSize ?? 0), reading ? schema.text(reading, within) : []);
    },
  },
  alignment: {
    read: (_, { selection }) =>
      classIn(enclosing(selection).find(({ node }) => "colspan" in node.attrs)?.node.attrs.attributes, ALIGNMENT),
    write(tr, _, name, state) {
      if (!isInTable(state)) return;
      const { map, tableStart, left, right } = selectedRect(state);
      for (const offset of map.cellsInRect({ left, right, top: 0, bottom: map.height })) {
        const { attributes } = (tr.doc.nodeAt(tableStart + offset) as Node).attrs;
        tr.setNodeAttribute(tableStart + offset, "attributes", withClass(attributes, ALIGNMENT, name));
      }
    },
  },
};
