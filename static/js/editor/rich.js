// The rich-text surface. Jodit does the editing and the undo history; the controls around it are ours.

import { all, byId, make } from "./dom.js";

// These add chrome of their own, rewrite markup unasked, or do what our modules do.
const UNUSED_PLUGINS = `about addNewLine ai-assistant classSpan cleanHtml clipboard color copyformat dragAndDrop
  dragAndDropElement dtd file focus font fullsize iframe image imageProcessor imageProperties indent inlinePopup
  justify limit lineHeight link media mobile paste pasteFromWord pasteStorage placeholder poweredByJodit preview print
  resizeCells resizeHandler resizer search selectCells size source stat sticky symbols toolbarNavigation video xpath`;

export const frame = byId("rd-rich");

export const jodit = Jodit.make(frame.insertBefore(make("textarea"), frame.firstChild), {
  toolbar: false,
  statusbar: false,
  spellcheck: true,
  tabIndex: 0,
  editorClassName: "prose",
  disablePlugins: UNUSED_PLUGINS.split(/\s+/),
  history: { maxHistoryLength: 300 },
  wrapNodes: { exclude: new Set(["hr", "style", "br", "details", "audio", "picture"]) },
});

export const surface = jodit.editor;
surface.id = "rd-body";
surface.dir = "auto";
surface.setAttribute("role", "textbox");
surface.setAttribute("aria-multiline", "true");
surface.setAttribute("aria-label", frame.dataset.label ?? "");

/**
 * A node's text, without the invisible marks that Jodit holds the caret with.
 * @param {Node} node
 */
export const textIn = (node) => (node.textContent ?? "").replaceAll("\ufeff", "");

/** @param {Element | DocumentFragment} node */
export const isEmpty = (node) =>
  !textIn(node).trim() && !node.querySelector("img, iframe, video, audio, hr, table, input");

export const emptyParagraph = () => make("p", {}, make("br"));

// A copy made in this document loads no images.
const inertDocument = document.implementation.createHTMLDocument();

function serialize() {
  const content = inertDocument.importNode(surface, true);
  for (const marker of all(content, "[id^=jodit-selection_marker]")) marker.remove();
  for (let last = content.lastElementChild; last?.matches("p") && isEmpty(last); last = content.lastElementChild) {
    last.remove();
  }
  for (const holder of all(content, "pre br:last-child")) {
    if (!holder.nextSibling?.textContent) holder.remove();
  }
  // Parsing drops the first line break of a pre, and serializing does not put it back.
  for (const pre of all(content, "pre")) {
    if (pre.firstChild?.nodeValue?.startsWith("\n")) pre.prepend("\n");
  }
  return content.innerHTML.replaceAll("\ufeff", "");
}

let opened = { html: "", asShown: "" };

/** Until something is edited, this is the very text that was set, not the browser's spelling of it. */
export function getHTML() {
  const html = serialize();
  return html === opened.asShown ? opened.html : html;
}

/** @param {string} html */
export function setHTML(html) {
  jodit.value = html || "<p><br></p>";
  jodit.history.clear();
  opened = { html, asShown: serialize() };
}

/**
 * Makes a change to the document as one step of the undo history.
 * @param {() => void} change
 */
export function edit(change) {
  jodit.history.updateStack();
  change();
  jodit.synchronizeValues();
  jodit.history.updateStack();
}
