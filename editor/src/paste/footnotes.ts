// Finds the footnotes in what Word, Google Docs, LibreOffice or a web page put on the clipboard, and makes them ours.

import { named } from "../model/footnotes.ts";
import { randomId } from "../page/backup.js";
import { all } from "../page/dom.js";

const DOCS_SLICE = "application/x-vnd.google-docs-document-slice-clip+wrapped";
const MARK_TEXT = /^\s*\[?(?:\d+|[ivxlc]+|[*†‡]+)\]?\s*$/i;

interface DocsSlice {
  dsl_spacers: string;
  dsl_styleslices: { stsl_styles: ({ fs_id?: string } | null)[] }[];
  dsl_relateddocslices: Record<string, DocsSlice>;
}

function addNote(body: HTMLElement, content: (Node | string)[]): HTMLElement {
  const [page, name] = [body.ownerDocument, randomId()];
  const notes = body.querySelector(":scope > rd-notes") ?? body.appendChild(page.createElement("rd-notes"));
  notes.appendChild(named(page, "rd-note", name)).append(...content);
  return named(page, "rd-ref", name);
}

const fragmentOf = (link: Element): string => link.getAttribute("href")?.split("#")[1] ?? "";
const namesOf = (element: Element): string[] => [element.id, element.getAttribute("name") ?? ""].filter(Boolean);

/** Whatever their maker, a mark links to its note and the note links back. */
function takeLinkedNotes(body: HTMLElement): void {
  const targets = new Map(
    all(body, "[id], [name]").flatMap((element) => namesOf(element).map((name) => [name, element])),
  );
  for (const link of all(body, "a[href*='#']")) {
    const target = targets.get(fragmentOf(link));
    if (!link.isConnected || !target?.isConnected || !MARK_TEXT.test(link.textContent)) continue;
    const mark =
      link.parentElement?.matches("sup") && link.parentElement.textContent === link.textContent
        ? link.parentElement
        : link;
    const box = target.closest("li, div");
    const note =
      box && !box.contains(link) && box.querySelectorAll("a[name], a[id]").length < 2 ? box : target.closest("p");
    if (!note || note.contains(link)) continue;
    const back = all(note, "a[href*='#']").filter((other) =>
      [...namesOf(link), ...namesOf(mark)].includes(fragmentOf(other)),
    );
    if (back.length === 0) continue;
    for (const other of back) other.remove();
    mark.replaceWith(addNote(body, [...note.childNodes]));
    removeWithItsFrame(note);
  }
}

/** The list and the line above it go with the last note. */
function removeWithItsFrame(note: Element): void {
  const frame = note.parentElement as HTMLElement;
  const before = note.previousElementSibling;
  const isLast = !note.nextElementSibling || note.nextElementSibling.matches("rd-notes");
  note.remove();
  if (!frame.matches("body") && !frame.textContent.trim()) removeWithItsFrame(frame);
  else if (isLast && before?.matches("hr")) before.remove();
}

/** Docs leaves footnotes out of its HTML. Its own format has them, each at a # in the plain text. */
function takeDocsNotes(body: HTMLElement, wrapped: string): void {
  const slice: DocsSlice = JSON.parse(JSON.parse(wrapped).data).resolved;
  const letters = (text: string): string[] => text.match(/[\p{L}\p{N}\p{P}\p{S}]/gu) ?? [];
  const ids = new Map(
    slice.dsl_styleslices.flatMap(({ stsl_styles }) =>
      stsl_styles.flatMap((style, index) => (style?.fs_id ? [[index, style.fs_id] as const] : [])),
    ),
  );
  const texts: Text[] = [];
  const walker = body.ownerDocument.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  const places = texts.flatMap((text) =>
    [...text.data.matchAll(/[\p{L}\p{N}\p{P}\p{S}]/gu)].map((found) => ({
      text,
      end: found.index + found[0].length,
      letter: found[0],
    })),
  );
  const marks: [place: (typeof places)[number], id: string][] = [];
  let [read, from] = [0, 0];
  for (const [index, id] of [...ids].sort(([a], [b]) => a - b)) {
    // Pictures and other objects stand in the plain text as signs that the HTML lacks.
    for (const letter of letters(slice.dsl_spacers.slice(from, index))) if (places[read]?.letter === letter) read++;
    from = index + 1;
    if (read > 0) marks.push([places[read - 1], id]);
  }
  for (const [{ text, end }, id] of marks.reverse()) {
    const lines = slice.dsl_relateddocslices[id].dsl_spacers
      .replace(/[^\P{Cc}\n]/gu, "")
      .trim()
      .split("\n");
    const paragraphs = lines.map((line) => Object.assign(body.ownerDocument.createElement("p"), { textContent: line }));
    text.splitText(end).before(addNote(body, paragraphs));
  }
}

/** Reports false if there are footnotes that it could not read. */
export function takeFootnotes(body: HTMLElement, data: DataTransfer): boolean {
  takeLinkedNotes(body);
  const wrapped = data.getData(DOCS_SLICE);
  if (!wrapped.includes("fs_id")) return true;
  try {
    takeDocsNotes(body, wrapped);
    return true;
  } catch {
    return false;
  }
}
