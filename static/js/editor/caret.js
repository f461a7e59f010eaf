// Where the caret is in the rich text, and putting things there.

import { closest, make } from "./dom.js";
import { emptyParagraph, isEmpty, surface, textIn } from "./rich.js";

const LINES = "p, h1, h2, h3, h4, h5, h6, li, td, th, pre, figcaption, figure, blockquote, dt, dd, summary, div";

/** @type {Range | null} */
let remembered = null;

function liveRange() {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  return range && surface.contains(range.commonAncestorContainer) ? range : null;
}

document.addEventListener("selectionchange", () => {
  remembered = liveRange()?.cloneRange() ?? remembered;
});

/** The selection in the text, or where it was before the focus left. */
export function caret() {
  const range = liveRange() ?? remembered;
  const isInside = range && surface.contains(range.commonAncestorContainer);
  if (isInside && !(range.collapsed && range.startContainer === surface)) return range;
  // A caret between blocks, as after the text was replaced, belongs in the next one.
  const next = surface.childNodes[isInside ? range.startOffset : 0];
  const start = new Range();
  start.selectNodeContents(next instanceof Element ? next : (surface.lastElementChild ?? surface));
  start.collapse(next instanceof Element);
  return start;
}

/** @param {Range} range */
export function select(range) {
  const { startContainer, startOffset, endContainer, endOffset } = range;
  surface.focus({ preventScroll: true });
  getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
}

// A click in a dialog takes the selection, and closing gives back only the focus: typing would go nowhere.
document.addEventListener(
  "close",
  () => {
    if (document.activeElement === surface && !liveRange()) select(caret());
  },
  { capture: true },
);

/** @param {Node} node */
export function moveInto(node, atEnd = false) {
  const range = new Range();
  range.selectNodeContents(node);
  range.collapse(!atEnd || !textIn(node));
  select(range);
  closest(node, "*")?.scrollIntoView({ block: "nearest" });
}

/**
 * The nearest element around the caret that matches.
 * @param {string} selector
 */
export function around(selector) {
  const { startContainer, startOffset, collapsed } = caret();
  let node = (!collapsed && startContainer.childNodes[startOffset]) || startContainer;
  if (!collapsed && node instanceof Text && startOffset === node.length) node = node.nextSibling ?? node;
  while (!collapsed && node.firstChild) node = node.firstChild;
  const found = closest(node, selector);
  return found !== surface && surface.contains(found) ? found : null;
}

export const currentLine = () => around(LINES);
export const currentBlock = () => around("#rd-body > *");

/**
 * The part of an element on one side of the caret.
 * @param {Node} element
 * @param {"before" | "after"} side
 */
export function part(element, side) {
  const { startContainer, startOffset } = caret();
  const range = new Range();
  range.selectNodeContents(element);
  if (side === "before") range.setEnd(startContainer, startOffset);
  else range.setStart(startContainer, startOffset);
  return range;
}

/**
 * Gives an element that has lost its text a line for the caret to stand on.
 * @param {Element} element
 */
export function propOpen(element) {
  if (isEmpty(element)) element.replaceChildren(make("br"));
}

/**
 * The paragraph that follows a block, made if there is no empty one.
 * @param {Element} block
 */
export function paragraphAfter(block) {
  const next = block.nextElementSibling;
  if (next?.matches("p") && isEmpty(next)) return next;
  const paragraph = emptyParagraph();
  block.after(paragraph);
  return paragraph;
}

function deleteSelection() {
  if (!caret().collapsed) document.execCommand("delete");
}

/** @param {Node} node */
export function insertInline(node) {
  const last = node instanceof DocumentFragment ? node.lastChild : node;
  if (!last) return;
  deleteSelection();
  const line = currentLine();
  const placeholder = line && isEmpty(line) ? line.querySelector("br") : null;
  const range = caret().cloneRange();
  range.insertNode(node);
  placeholder?.remove();
  range.setStartAfter(last);
  range.collapse(true);
  select(range);
}

/** @param {string} text */
export function insertCodeText(text) {
  const node = new Text(text);
  insertInline(node);
  const block = around("pre");
  const rest = block && part(block, "after").cloneContents();
  // A final line break shows no line unless something follows it.
  if (rest && text.endsWith("\n") && !textIn(rest) && !rest.querySelector("br")) node.after(make("br"));
  // The browser follows the caret only when it has typed itself.
  const line = caret().getClientRects()[0] ?? node.nextElementSibling?.getBoundingClientRect();
  if (line) scrollBy(0, Math.max(0, line.bottom + 2 * line.height - innerHeight));
}

/**
 * Puts blocks at the caret, splitting its paragraph, and leaves the caret after them.
 * @param {Element[]} blocks
 */
export function insertBlocks(blocks) {
  deleteSelection();
  const last = blocks[blocks.length - 1];
  const block = currentBlock();
  if (block?.matches("p, h1, h2, h3, h4, h5, h6")) {
    const rest = /** @type {Element} */ (block.cloneNode());
    rest.removeAttribute("id");
    rest.append(part(block, "after").extractContents());
    block.after(...blocks, ...(isEmpty(rest) ? [] : [rest]));
    if (isEmpty(block)) block.remove();
  } else if (block) {
    block.after(...blocks);
  } else {
    surface.append(...blocks);
  }
  if (last.matches("p, h1, h2, h3, h4, h5, h6")) moveInto(last, true);
  else moveInto(paragraphAfter(last));
}
