// Writes the model as HTML. Footnotes come out in their compact form; see footnotes.ts.

import type { Fragment, Mark, Node } from "prosemirror-model";
import { type Attributes, escapeText, tag, withAttribute } from "./html.ts";
import { marks, nodes, type Section } from "./schema.ts";

/** A new paragraph that is alone in one of these needs no p. */
const TIGHT = /^(?:li|td|th|dd)$/;

/** Nodes never change, so a keystroke costs only the block that it was typed in. */
const written = new WeakMap<Node, string>();

const isSameElement = (a: Mark, b: Mark): boolean =>
  a.eq(b) ||
  ((a.attrs.serial === null || b.attrs.serial === null) &&
    a.attrs.tag === b.attrs.tag &&
    JSON.stringify(a.attrs.attributes) === JSON.stringify(b.attrs.attributes));

function writeText(text: Node): string {
  const spelling = marks.space.isInSet(text.marks)?.attrs.spelling;
  return escapeText(spelling ? text.textContent.replace(" ", spelling) : text.textContent);
}

function writeInline({ content: children }: Fragment): string {
  const has = (index: number, mark: Mark): boolean =>
    children[index]?.marks.some((other) => isSameElement(other, mark)) ?? false;
  let html = "";
  const open: Mark[] = [];
  for (let index = 0; index <= children.length; index++) {
    while (open.some((mark) => !has(index, mark))) html += `</${open.pop()?.attrs.tag}>`;
    const child = children[index];
    if (!child) break;
    const extent = (mark: Mark): number => {
      let end = index;
      while (has(end, mark)) end++;
      return end;
    };
    const opening = child.marks
      .filter((mark) => mark.type !== marks.space && !open.some((other) => isSameElement(other, mark)))
      .sort((a, b) => extent(b) - extent(a) || (a.attrs.serial && b.attrs.serial && a.attrs.serial - b.attrs.serial));
    for (const { attrs } of opening) html += tag(attrs.tag, attrs.attributes).replace(/<\/\w+>$/, "");
    open.push(...opening);
    html += child.isText ? writeText(child) : write(child);
  }
  return html;
}

const lineOf = (block: Node): string => block.attrs.start + writeInline(block.content) + block.attrs.end;

function mayBeBare(block: Node | undefined, parentTag: string, siblings: readonly Node[]): boolean {
  if (block?.type !== nodes.paragraph || Object.keys(block.attrs.attributes).length > 0) return false;
  if (block.attrs.bareIn !== null) return block.attrs.bareIn === parentTag;
  return TIGHT.test(parentTag) && siblings.every((other) => other === block || other.type !== nodes.paragraph);
}

/** Readers would see nothing of an empty line that was typed, so none is stored. */
export const isEmptyLine = (block: Node): boolean =>
  block.childCount === 0 && (block.type === nodes.paragraph ? !block.attrs.isBlank : block.type === nodes.button);

/** The prefix goes at the start of the first line. */
export function writeBlocks(content: Fragment, parentTag: string, prefix = ""): string {
  const blocks = content.content.filter((block) => !isEmptyLine(block));
  const bare = blocks.map((block) => mayBeBare(block, parentTag, blocks));
  const pieces = blocks.map((block, index) => {
    const first = index === 0 ? prefix : "";
    if (bare[index] && !bare[index - 1] && !bare[index + 1]) return first + block.attrs.gap + lineOf(block);
    if (first && block.type === nodes.paragraph) {
      return block.attrs.gap + tag("p", block.attrs.attributes, first + lineOf(block));
    }
    return first + block.attrs.gap + write(block);
  });
  return pieces.join("") || prefix;
}

function writeSource({ attrs, textContent }: Node): string {
  const text = escapeText(textContent) + attrs.end;
  const pre = tag("pre", attrs.attributes, attrs.inner ? tag("code", attrs.inner, text) : text);
  return attrs.file ? tag("figure", { class: "rd-code" }, tag("figcaption", {}, escapeText(attrs.file)) + pre) : pre;
}

function writeFigure({ attrs, children: [media, caption] }: Node): string {
  // The file has not arrived, but the words under it must not wait for that.
  if (!media.attrs.html) return caption.childCount ? tag("p", {}, lineOf(caption)) : "";
  const words = caption.childCount ? caption.attrs.gap + write(caption) : "";
  return tag("figure", attrs.attributes, media.attrs.gap + media.attrs.html + words + attrs.end);
}

/** A row that was added belongs with the body rows around it. A first row of headers is the head. */
function sectionsOf(rows: readonly Node[]): Section[] {
  const fresh = (name: string): Section => ({ tag: name, attributes: {}, gap: "", end: "", serial: -1 });
  const stored: (Section | null)[] = rows.map((row) => row.attrs.section);
  let body = stored.find((section) => section?.tag === "tbody") ?? fresh("tbody");
  return rows.map((row, index) => {
    const section = stored[index];
    if (section?.tag === "tbody") body = section;
    const isHead = index === 0 && row.children.every((cell) => cell.type === nodes.headerCell);
    return section ?? (isHead ? fresh("thead") : body);
  });
}

function writeTable({ attrs, children: rows }: Node): string {
  const groups: { section: Section; html: string }[] = [];
  for (const [index, section] of sectionsOf(rows).entries()) {
    const last = groups.at(-1)?.section;
    if (last?.serial !== section.serial || last.tag !== section.tag) groups.push({ section, html: "" });
    groups[groups.length - 1].html += rows[index].attrs.gap + write(rows[index]);
  }
  const sections = groups.map(
    ({ section, html }) => section.gap + tag(section.tag, section.attributes, html + section.end),
  );
  return tag("table", attrs.attributes, attrs.lead + sections.join("") + attrs.end);
}

function writeCell({ type, attrs, content }: Node): string {
  let attributes: Attributes = attrs.attributes;
  for (const span of ["colspan", "rowspan"]) {
    if (attrs[span] === Number(attributes[span] ?? 1)) continue;
    attributes = withAttribute(attributes, span, attrs[span] > 1 ? String(attrs[span]) : null);
  }
  const name = type === nodes.cell ? "td" : "th";
  return tag(name, attributes, writeBlocks(content, name) + attrs.end);
}

function spell(node: Node): string {
  const { type, attrs, content } = node;
  if ("html" in attrs) return attrs.html;
  if (type.spec.code) return writeSource(node);
  switch (type) {
    case nodes.figure:
      return writeFigure(node);
    case nodes.table:
      return writeTable(node);
    case nodes.cell:
    case nodes.headerCell:
      return writeCell(node);
    case nodes.button:
      return tag("p", attrs.attributes, tag("a", attrs.link, escapeText(node.textContent)));
    case nodes.inlineFormula:
      return attrs.tex && tag("code", attrs.attributes, escapeText(attrs.tex));
    case nodes.lineBreak:
      return tag("br", attrs.attributes) + attrs.end;
  }
  if (node.isTextblock) return tag(attrs.tag, attrs.attributes, lineOf(node));
  const inner = writeBlocks(content, attrs.tag, attrs.task ? tag("input", attrs.task) + attrs.start : "");
  return type === nodes.gallery && !inner ? "" : tag(attrs.tag, attrs.attributes, inner + attrs.end);
}

/** Writes one node, without the gap before it. */
export function write(node: Node): string {
  const html = written.get(node) ?? spell(node);
  written.set(node, html);
  return html;
}
