// Pasting and dropping: files are uploaded, a video's address becomes its player, and HTML comes in clean.

import { showToast } from "../page.js";
import { writer } from "./body.js";
import { around, caret, currentLine, insertBlocks, insertCodeText, insertInline, select } from "./caret.js";
import { cleanForeign, cleanOwn, intoBlocks, isBlock } from "./clean.js";
import { linkSelection } from "./commands.js";
import { form, t } from "./config.js";
import { all, closest, consume, make } from "./dom.js";
import { isWebURL, playerFor } from "./embed.js";
import { edit, isEmpty, surface } from "./rich.js";
import { upload } from "./upload.js";

/** @param {string} text */
const squeeze = (text) => text.replace(/\s/g, "");

/** @type {string | null} */
let copiedHere = null;
let isDraggingOwn = false;

/** @param {string} text */
function fromPlainText(text) {
  return text.split(/(?:\r?\n){2,}/).map((paragraph) => {
    const lines = paragraph.split(/\r?\n/);
    return make("p", {}, ...lines.flatMap((line, index) => (index ? [make("br"), line] : [line])));
  });
}

/** @param {Node[]} nodes */
function insertNodes(nodes) {
  const blocks = nodes.some(isBlock) ? intoBlocks(nodes) : [];
  const areParagraphs = blocks.every((block) => block.matches("p"));
  if (!areParagraphs || (blocks.length > 1 && !around("li, td, th, figcaption, blockquote"))) {
    return insertBlocks(blocks);
  }
  const lines = blocks.flatMap((block, index) => [...(index ? [make("br")] : []), ...block.childNodes]);
  const inline = new DocumentFragment();
  for (const node of blocks.length > 0 ? lines : nodes) inline.append(node);
  insertInline(inline);
}

/** Google Docs and mail programs put their pictures into the HTML itself. */
function uploadInlineImages() {
  for (const image of all(surface, "img[src^='data:image/']")) {
    const [, type, data] = /^data:(image\/\w+);base64,([\w+/=]+)$/.exec(image.getAttribute("src") ?? "") ?? [];
    if (!data) continue;
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    upload([new File([bytes], type.replace("/", "."), { type })], ({ url }) => image.setAttribute("src", url));
  }
}

/** @param {DataTransfer} data */
function insertText(data) {
  const text = data.getData("text/plain");
  const html = data.getData("text/html");
  const address = text.trim();
  const line = currentLine();
  const player = line?.matches("#rd-body > p") && isEmpty(line) ? playerFor(address) : null;
  edit(() => {
    if (around("pre, code")) insertCodeText(text.replaceAll("\r\n", "\n"));
    else if (player) insertBlocks([player]);
    else if (isWebURL(address) && !around("a")) linkSelection(address);
    else if (!html) insertNodes(fromPlainText(text));
    else insertNodes(squeeze(text) === copiedHere && text ? cleanOwn(html) : cleanForeign(html));
  });
  uploadInlineImages();
  if (/<img[^>]+src="?file:/i.test(html)) showToast(t("imagesLeftOut"), true);
}

/**
 * Word and Excel offer a picture of the copied text as well as the text.
 * @param {DataTransfer} data
 */
const isFiles = (data) =>
  data.files.length > 0 && !(data.types.includes("text/html") && data.getData("text/plain").trim());

form.addEventListener(
  "paste",
  (event) => {
    const data = event.clipboardData;
    if (!data || !closest(event.target, "#rd-body, #rd-source")) return;
    const player = playerFor(data.getData("text/plain").trim());
    if (isFiles(data)) upload([...data.files], writer().reservePlace());
    else if (closest(event.target, "#rd-body")) insertText(data);
    else if (player && writer().isOnEmptyLine?.()) writer().insert(player);
    else return;
    consume(event);
  },
  { capture: true },
);

for (const type of ["copy", "cut"]) {
  surface.addEventListener(type, () => {
    copiedHere = squeeze(getSelection()?.toString() ?? "");
  });
}

for (const type of ["dragstart", "dragend"]) {
  surface.addEventListener(type, () => {
    isDraggingOwn = type === "dragstart";
  });
}

document.addEventListener("dragover", (event) => {
  if (isDraggingOwn || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("is-drop-target");
});
document.addEventListener("dragleave", () => form.classList.remove("is-drop-target"));

document.addEventListener(
  "drop",
  (event) => {
    form.classList.remove("is-drop-target");
    const data = event.dataTransfer;
    const isOnText = closest(event.target, "#rd-body") !== null;
    if (!data || isDraggingOwn || (!isOnText && data.files.length === 0)) return;
    consume(event);
    const point = document.caretPositionFromPoint?.(event.clientX, event.clientY);
    if (isOnText) {
      const range = caret().cloneRange();
      if (point && surface.contains(point.offsetNode)) range.setStart(point.offsetNode, point.offset);
      range.collapse(true);
      select(range);
    }
    if (data.files.length > 0) upload([...data.files], writer().reservePlace());
    else insertText(data);
  },
  { capture: true },
);
