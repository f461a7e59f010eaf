// Reads HTML into the model. An element is modelled only if that writes it back as it was, and is otherwise kept whole.

import type { Attrs, Node, NodeType } from "prosemirror-model";
import { TableMap } from "prosemirror-tables";
import { attributesOf, placeOf, serialize } from "./html.ts";
import { readInline } from "./read-inline.ts";
import { nodes, type Section, schema } from "./schema.ts";
import { write } from "./write.ts";

const BOXES = "div, section, aside, header, footer, address, details, summary, dl, dt, dd, figure, figcaption";
const LINES = "header, footer, summary, dt, figcaption";
const BLOCKS = `${BOXES}, p, h1, h2, h3, h4, h5, h6, blockquote, ul, ol, li, hr, pre, table, rd-notes, rd-note`;
const MEDIA = "img, picture, video, audio, iframe, a:has(> img:only-child)";

const isBlock = (node: ChildNode): node is Element =>
  node instanceof Element && (node.matches(BLOCKS) || node.querySelector(BLOCKS) !== null);

/** Only what HTML counts as white space: a no-break or a full-width space is text. */
const spaceIn = (node: ChildNode | null | undefined): string =>
  node instanceof Text && !/[^ \t\n\f\r]/.test(node.data) ? node.data : "";

const spelling = (element: Element, gap: string): Attrs => ({
  tag: element.localName,
  attributes: attributesOf(element),
  gap,
});

function textblock(type: NodeType, children: Iterable<ChildNode>, attrs: Attrs): Node {
  const { content, start, end } = readInline(children);
  return type.create({ ...attrs, start, end }, content);
}

/** Reads blocks, with a paragraph for each run of text between them. */
export function readBlocks(children: ChildNode[], parentTag: string, takesLines = false): [Node[], end: string] {
  const blocks: Node[] = [];
  let run: ChildNode[] = [];
  const endRun = (): string => {
    const isSpace = run.every(spaceIn);
    const space = isSpace ? run.map(spaceIn).join("") : "";
    if (!isSpace) blocks.push(textblock(nodes.paragraph, run, { bareIn: parentTag }));
    run = [];
    return space;
  };
  for (const child of children) {
    if (!isBlock(child)) {
      run.push(child);
      continue;
    }
    const gap = endRun();
    blocks.push(readBlock(child, gap, takesLines));
  }
  const end = endRun();
  return [blocks.length > 0 ? blocks : [nodes.paragraph.create()], end];
}

function container(type: NodeType, element: Element, attrs: Attrs, children = [...element.childNodes]): Node {
  const [blocks, end] = readBlocks(children, element.localName, type.contentMatch.matchType(nodes.line) !== null);
  return type.create({ ...attrs, end }, blocks);
}

/** Reads an element that holds only elements. */
function series(type: NodeType, element: Element, attrs: Attrs, read: (child: Element, gap: string) => Node): Node {
  const children = [...element.children].map((child) => read(child, spaceIn(child.previousSibling)));
  return type.create({ ...attrs, end: spaceIn(element.lastChild) }, children);
}

function readItem(item: Element, gap: string): Node {
  const line = spaceIn(item.firstChild) || item.firstChild instanceof HTMLParagraphElement ? "p" : "";
  const box = item.querySelector(`:scope > ${line && "p:first-child > "}input[type=checkbox]:first-child`);
  if (!box || box.previousSibling) return container(nodes.item, item, spelling(item, gap));
  const copy = item.cloneNode(true) as Element;
  const words = copy.querySelector("input")?.nextSibling;
  const start = words instanceof Text && words.data.startsWith(" ") ? " " : "";
  if (words instanceof Text) words.deleteData(0, start.length);
  copy.querySelector("input")?.remove();
  copy.normalize();
  return container(nodes.item, copy, { ...spelling(item, gap), task: attributesOf(box), start });
}

function readSource(pre: Element, attrs: Attrs): Node {
  const type = pre.matches(".rd-math") ? nodes.formula : pre.matches(".rd-diagram") ? nodes.diagram : nodes.code;
  const code = pre.querySelector("code");
  const end = pre.textContent.endsWith("\n") ? "\n" : "";
  const text = pre.textContent.slice(0, pre.textContent.length - end.length);
  const spelled = { ...attrs, attributes: attributesOf(pre), inner: code && attributesOf(code), end };
  return type.create(spelled, text ? schema.text(text) : null);
}

function readFigure(figure: Element, gap: string): Node {
  const [media, words] = figure.children;
  if (figure.matches(".rd-code") && words?.matches("pre")) return readSource(words, { gap, file: media.textContent });
  if (!media?.matches(MEDIA)) return container(nodes.box, figure, spelling(figure, gap));
  return nodes.figure.create({ ...spelling(figure, gap), end: spaceIn(figure.lastChild) }, [
    nodes.media.create({ html: serialize(media), gap: spaceIn(media.previousSibling) }),
    words?.matches("figcaption")
      ? textblock(nodes.caption, words.childNodes, spelling(words, spaceIn(words.previousSibling)))
      : nodes.caption.create(),
  ]);
}

function readCell(cell: Element, gap: string): Node {
  const [colspan, rowspan] = ["colspan", "rowspan"].map((name) => Number(cell.getAttribute(name) ?? 1));
  return container(cell.matches("th") ? nodes.headerCell : nodes.cell, cell, {
    ...spelling(cell, gap),
    colspan,
    rowspan,
  });
}

/** Spans are cheap to write and dear to lay out, so a table with a larger one is kept whole. */
const LARGEST_SPAN = 100;

function readTable(table: Element, attrs: Attrs): Node | null {
  let lead = "";
  const rows = [...table.children].flatMap((part, serial) => {
    const gap = spaceIn(part.previousSibling);
    if (part.matches("caption, colgroup")) {
      lead += gap + serialize(part);
      return [];
    }
    const section = { ...spelling(part, gap), end: spaceIn(part.lastChild), serial } as Section;
    return [...part.children].map((row) =>
      series(nodes.row, row, { ...spelling(row, spaceIn(row.previousSibling)), section }, readCell),
    );
  });
  const spans = rows.flatMap((row) => row.children.flatMap((cell) => [cell.attrs.colspan, cell.attrs.rowspan]));
  if (spans.length === 0 || !spans.every((span) => span >= 1 && span <= LARGEST_SPAN)) return null;
  const node = nodes.table.create({ ...attrs, lead, end: spaceIn(table.lastChild) }, rows);
  // The table tools would fill up a row that is short of cells, at the first keystroke.
  return TableMap.get(node).problems ? null : node;
}

/** Reads an element as one of the vocabulary's blocks. */
function readSpecial(element: Element, gap: string): Node | null {
  const attrs = spelling(element, gap);
  const link = element.childElementCount === 1 ? element.querySelector(":scope > a") : null;
  if (element.matches("figure")) return readFigure(element, gap);
  if (element.matches("div.rd-gallery")) return series(nodes.gallery, element, attrs, readBlock);
  if (element.matches("p.rd-toc") && element.textContent === "[toc]") {
    return nodes.contents.create({ html: serialize(element), gap });
  }
  if (placeOf(element)) return nodes.place.create({ html: serialize(element), gap });
  if (!link?.textContent || link.textContent.trim() !== element.textContent.trim()) return null;
  if (element.matches("p.rd-button")) {
    return nodes.button.create({ ...attrs, link: attributesOf(link) }, schema.text(link.textContent));
  }
  const isCard = element.matches("p:is(.rd-card, .rd-embed, .rd-file)");
  return isCard ? nodes.card.create({ html: serialize(element), gap }) : null;
}

function readOrdinary(element: Element, gap: string, mayBeLine: boolean): Node | null {
  const attrs = spelling(element, gap);
  const holdsBlocks = element.querySelector(BLOCKS) !== null;
  if (/^h\d$/.test(attrs.tag)) return holdsBlocks ? null : textblock(nodes.heading, element.childNodes, attrs);
  if (mayBeLine && element.matches(LINES) && !holdsBlocks) return textblock(nodes.line, element.childNodes, attrs);
  switch (attrs.tag) {
    case "p": {
      const isBlank = [...element.childNodes].every(spaceIn);
      return textblock(nodes.paragraph, element.childNodes, { ...attrs, bareIn: "", isBlank });
    }
    case "blockquote":
      return container(nodes.quote, element, attrs);
    case "ul":
    case "ol":
      return series(attrs.tag === "ul" ? nodes.bullets : nodes.numbers, element, attrs, readItem);
    case "hr":
      return nodes.rule.create(attrs);
    case "pre":
      return readSource(element, attrs);
    case "table":
      return readTable(element, attrs);
    case "rd-notes":
      return series(nodes.notes, element, attrs, (note) => container(nodes.note, note, spelling(note, "")));
  }
  return element.matches(BOXES) ? container(nodes.box, element, attrs) : null;
}

function readBlock(element: Element, gap: string, mayBeLine = false): Node {
  const html = serialize(element);
  const faithful = (node: Node | null): Node | null =>
    node?.type.validContent(node.content) && write(node) === html ? node : null;
  return (
    faithful(readSpecial(element, gap)) ??
    faithful(readOrdinary(element, gap, mayBeLine)) ??
    nodes.html.create({ html, gap })
  );
}
