// New blocks, in the forms that the server stores.

import type { Node } from "prosemirror-model";
import type { Media } from "../page/api.js";
import { type Attributes, escapeText, tag } from "./html.ts";
import { nodes } from "./schema.ts";

export const taskBox = (isDone: boolean): Attributes => ({
  ...(isDone && { checked: "" }),
  disabled: "",
  type: "checkbox",
});

export const newFigure = (html: string, upload = ""): Node =>
  nodes.figure.create(null, [nodes.media.create({ html, upload }), nodes.caption.create()]);

export const cardHTML = (kind: string, href: string, words = href): string =>
  tag("p", { class: kind }, tag("a", { href }, escapeText(words)));

export function blockFor({ url, type, title, alt }: Media): Node {
  const [kind] = type.split("/");
  if (kind === "image") return newFigure(tag("img", { src: url, alt }));
  if (kind === "video" || kind === "audio") return newFigure(tag(kind, { src: url, controls: "" }));
  return nodes.card.create({ html: cardHTML("rd-file", url, title || url) });
}

export const isPicture = (node: Node | null | undefined): boolean =>
  node?.type === nodes.figure && /^(?:$|<img|<a |<picture)/.test(node.child(0).attrs.html);

export function newTable(headers: Node[][] = [[], [], []], bodyRows = 2): Node {
  const head = headers.map((words) => nodes.headerCell.create(null, nodes.paragraph.create(null, words)));
  const row = (): Node =>
    nodes.row.create(
      null,
      headers.map(() => nodes.cell.create(null, nodes.paragraph.create())),
    );
  return nodes.table.create(null, [nodes.row.create(null, head), ...Array.from({ length: bodyRows }, row)]);
}
