// Footnotes are stored as the server's Markdown writes them, with numbers and links both ways. The model has them in a
// compact form, <rd-ref name> and <rd-note name> within <rd-notes>, so that they can be added and moved freely.

import type { Node } from "prosemirror-model";
import { tag } from "./html.ts";
import { writeBlocks } from "./write.ts";

const MARK = /<rd-ref name="([^"]*)"><\/rd-ref>/g;

export const nameOf = (markOrNote: Node): string => markOrNote.attrs.attributes.name;

export function named(document: Document, element: "rd-ref" | "rd-note", name: string): HTMLElement {
  const made = document.createElement(element);
  made.setAttribute("name", name);
  return made;
}

/** Turns stored footnotes into the compact form, and reports whether there were any. */
export function compactFootnotes(body: HTMLElement): boolean {
  const section = body.querySelector(":scope > div.footnotes:last-child");
  if (!section) return false;
  for (const link of body.querySelectorAll("sup > a.footnote-ref")) {
    link.parentElement?.replaceWith(named(body.ownerDocument, "rd-ref", link.textContent));
  }
  for (const link of section.querySelectorAll("a.footnote-backref")) {
    const before = link.previousSibling;
    if (before instanceof Text) before.data = before.data.replace(/\u00a0$/, "");
    link.remove();
  }
  const notes = body.ownerDocument.createElement("rd-notes");
  for (const item of section.querySelectorAll(":scope > ol > li")) {
    notes.appendChild(named(body.ownerDocument, "rd-note", item.id.replace("fn:", ""))).append(...item.childNodes);
  }
  section.replaceWith(notes);
  body.normalize();
  return true;
}

/** Numbers the notes in the order of their marks. One that has no mark is left out, and so is a mark without a note. */
export function expandFootnotes(body: string, notes: Node | null): [body: string, section: string] {
  const texts = new Map(notes?.children.map((note) => [nameOf(note), note]));
  const marked = new Map<string, { number: number; ids: string[] }>();
  // Footnotes that stayed plain markup have taken their numbers.
  const taken = notes ? Math.max(0, ...[...body.matchAll(/ id="fn:(\d+)"/g)].map(([, number]) => Number(number))) : 0;
  const expandMarks = (html: string): string =>
    html.replace(MARK, (_, name: string) => {
      if (!texts.has(name)) return "";
      const { number, ids } = marked.get(name) ?? { number: taken + marked.size + 1, ids: [] };
      const id = `fnref${ids.length || ""}:${number}`;
      marked.set(name, { number, ids: [...ids, id] });
      const link = { href: `#fn:${number}`, class: "footnote-ref", role: "doc-noteref" };
      return tag("sup", { id }, tag("a", link, String(number)));
    });
  const expanded = expandMarks(body);
  const written: string[] = [];
  // A note may hold the mark of another, which this loop then reaches too.
  for (const name of marked.keys()) {
    const note = texts.get(name) as Node;
    written.push(expandMarks(writeBlocks(note.content, "rd-note") + note.attrs.end) || "<p></p>");
  }
  const items = [...marked.values()].map(({ number, ids }, index) => {
    const back = ids.map((id) => tag("a", { href: `#${id}`, class: "footnote-backref", role: "doc-backlink" }, "↩︎"));
    const text = written[index].replace(/(?:<\/p>\s*)?$/, (end) => `\u00a0${back.join("\u00a0")}${end}`);
    return `${tag("li", { id: `fn:${number}` }, text)}\n`;
  });
  if (items.length === 0) return [expanded, ""];
  const list = tag("ol", taken ? { start: String(taken + 1) } : {}, `\n${items.join("")}`);
  const section = tag("div", { class: "footnotes", role: "doc-endnotes" }, `\n<hr>\n${list}\n`);
  return [expanded, notes?.attrs.gap + section];
}
