// The article's body in whichever view is open: rich text, its HTML, or Markdown.

import { blockFor } from "./model/blocks.ts";
import { write } from "./model/write.ts";
import type { Media } from "./page/api.js";
import { form } from "./page/config.js";
import { describeLength } from "./page/count.js";
import { byId, inputById } from "./page/dom.js";
import { richSurface } from "./rich/surface.ts";
import { onSurfaceUpdate, type Surface, setSurface, surface } from "./surface.ts";
import { Upload, uploadsAreIn } from "./upload.ts";

export interface Body {
  content: string;
  format: string;
}

type View = "rich" | "html" | "markdown";

const COUNT_MILLISECONDS = 400;

/** The text area holds HTML source, and Markdown until or unless its editor arrives. */
const source = byId("rd-source") as HTMLTextAreaElement;
const surfaces: { rich?: Surface; markdown?: Surface; html?: undefined } = {};
let view: View = "html";
let isFilling = false;
let countTimer = 0;

export const getBody = (): Body => ({
  content: surface()?.getText() ?? source.value,
  format: view === "markdown" ? "markdown" : "html",
});

export function focusBody(atEnd = false): void {
  if (surface()) surface()?.focus(atEnd);
  else source.focus();
}

function countSoon(): void {
  clearTimeout(countTimer);
  countTimer = setTimeout(() => {
    const words = surface()?.words();
    byId("rd-count").textContent = words === undefined ? "" : describeLength(words);
  }, COUNT_MILLISECONDS);
}

function showSurface(): void {
  const next = surfaces[view] ?? null;
  byId("rd-rich").hidden = view !== "rich";
  byId("rd-markdown").hidden = byId("rd-live").hidden = view !== "markdown" || !next;
  source.hidden = next !== null;
  setSurface(next);
  countSoon();
}

async function loadMarkdown(): Promise<void> {
  const loaded = await import("./markdown/surface.ts").catch(() => null);
  if (!loaded || view !== "markdown" || surfaces.markdown) return;
  const hadFocus = document.activeElement === source;
  byId("rd-markdown").hidden = byId("rd-live").hidden = false;
  surfaces.markdown = loaded.markdownSurface(byId("rd-markdown"), source.value, countSoon);
  showSurface();
  if (hadFocus) focusBody(source.selectionStart === source.value.length);
}

export async function openView(next: View, content: string, isUndoable: boolean): Promise<void> {
  view = form.dataset.view = next;
  inputById("rd-format").value = next === "markdown" ? "markdown" : "html";
  byId("rd-html").ariaPressed = String(next === "html");
  if (next === "rich") surfaces.rich ??= richSurface(byId("rd-rich"), content);
  showSurface();
  isFilling = true;
  if (surface()) surface()?.setText(content, isUndoable);
  else source.value = content;
  // CodeMirror reports its changes a moment later.
  await Promise.resolve();
  isFilling = false;
  if (next === "markdown" && !surface()) await loadMarkdown();
}

export function setBody({ content, format }: Body): void {
  const now = getBody();
  if (format !== now.format) openView(format === "markdown" ? "markdown" : "rich", content, false);
  else if (content !== now.content) openView(view, content, false);
}

export async function toggleHTML(): Promise<void> {
  if (!(await uploadsAreIn()) || view === "markdown") return;
  await openView(view === "rich" ? "html" : "rich", getBody().content, true);
  focusBody();
}

export function insertMedia(media: Media): void {
  focusBody();
  surface()?.insertMedia(media);
}

export function insertFiles(files: File[]): void {
  focusBody();
  if (surface()) {
    surface()?.insertFiles(files);
    return;
  }
  const append = ({ media }: Upload): void => {
    if (!media) return;
    source.setRangeText(`\n${write(blockFor(media))}\n`, source.selectionEnd, source.selectionEnd, "end");
    form.dispatchEvent(new Event("input"));
  };
  for (const file of files) new Upload(file, append);
}

onSurfaceUpdate((isEdit) => {
  if (isEdit) countSoon();
  if (isEdit && !isFilling) form.dispatchEvent(new Event("input"));
});
for (const id of ["rd-rich", "rd-markdown"]) byId(id).addEventListener("input", (event) => event.stopPropagation());
form.addEventListener("formdata", (event) => event.formData.set("content", getBody().content));

/** Settles once the editor of the article's format is in place. */
export const bodyOpened = openView(
  inputById("rd-format").value === "markdown" ? "markdown" : "rich",
  source.value,
  false,
);
