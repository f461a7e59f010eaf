// Enter, Tab, Backspace and the arrows, where code blocks, quotations, figures and tables need more than Jodit does.

import { around, caret, currentBlock, currentLine, insertCodeText, moveInto, paragraphAfter, part } from "./caret.js";
import { all, consume, isComposing } from "./dom.js";
import { edit, emptyParagraph, frame, isEmpty, surface, textIn } from "./rich.js";
import { changeTable } from "./table.js";

const CLOSED_BLOCKS = "pre, table, figure, hr, iframe, video, audio, details, blockquote";

// Each handler reports whether it has dealt with the key.

/** @param {KeyboardEvent} event */
function enter(event) {
  const block = currentBlock();
  const line = currentLine();
  if (!block || !line) return false;
  if (event.ctrlKey || event.metaKey || (around("figure") && !around("pre, table") && !event.shiftKey)) {
    edit(() => moveInto(paragraphAfter(block)));
  } else if (around("pre")) {
    edit(() => insertCodeText("\n"));
  } else if (!event.shiftKey && line.matches("blockquote > p")) {
    if (line.nextElementSibling || !isEmpty(line)) return document.execCommand("insertParagraph");
    edit(() => {
      const quote = /** @type {HTMLElement} */ (line.parentElement);
      quote.after(line);
      if (isEmpty(quote)) quote.remove();
      moveInto(line);
    });
  } else if (!event.shiftKey && endsWithItsLine(line) && caret().collapsed && isAtEdge(line, "after")) {
    edit(() => {
      const paragraph = emptyParagraph();
      line.after(paragraph);
      moveInto(paragraph);
    });
  } else {
    return false;
  }
  return true;
}

/**
 * A heading or a span of code does not go on in the next paragraph.
 * @param {Element} line
 */
const endsWithItsLine = (line) => /^H\d$/.test(line.tagName) || (line.matches("p") && around("code") !== null);

/** The browser has no place for the caret after a span of code that ends its line. */
function leaveCode() {
  const code = around(":not(pre) > code");
  if (!code || code.nextSibling?.textContent || !caret().collapsed || !isAtEdge(code, "after")) return false;
  const mark = new Text("\ufeff");
  code.after(mark);
  getSelection()?.collapse(mark, 1);
  return true;
}

/**
 * @param {Element} element
 * @param {"before" | "after"} side
 */
const isAtEdge = (element, side) => isEmpty(part(element, side).cloneContents());

/** @param {KeyboardEvent} event */
function tab(event) {
  const cell = around("td, th");
  const table = around("table");
  if (!cell || !table) return false;
  const cells = all(table, "td, th");
  const next = cells[cells.indexOf(cell) + (event.shiftKey ? -1 : 1)];
  if (next) moveInto(next, true);
  // An empty last row lets the focus leave, so the keyboard is never trapped.
  else if (event.shiftKey || isEmpty(cell.parentElement ?? cell)) return false;
  else changeTable("addRow");
  return true;
}

function backspace() {
  const block = currentBlock();
  if (!block?.matches("pre, blockquote, h1, h2, h3, h4, h5, h6") || !isEmpty(block)) return false;
  edit(() => {
    const paragraph = emptyParagraph();
    block.replaceWith(paragraph);
    moveInto(paragraph);
  });
  return true;
}

/**
 * Opens a paragraph beyond a block that the caret could not otherwise leave.
 * @param {"before" | "after"} side
 */
function stepOut(side) {
  const block = currentBlock();
  const outermost = side === "after" ? surface.lastElementChild : surface.firstElementChild;
  if (block !== outermost || !block?.matches(CLOSED_BLOCKS) || !caret().collapsed) return false;
  const beyond = part(block, side).cloneContents();
  if (block.matches("pre") ? textIn(beyond).trimEnd().includes("\n") : !isEmpty(beyond)) return false;
  if (side === "before" && textIn(beyond)) return false;
  edit(() => {
    const paragraph = emptyParagraph();
    block[side](paragraph);
    moveInto(paragraph);
  });
  return true;
}

/** @type {Record<string, (event: KeyboardEvent) => boolean>} */
const HANDLERS = {
  Enter: enter,
  Tab: tab,
  Backspace: backspace,
  ArrowDown: (event) => !event.shiftKey && stepOut("after"),
  ArrowRight: (event) => !event.shiftKey && leaveCode(),
  ArrowUp: (event) => !event.shiftKey && stepOut("before"),
};

frame.addEventListener(
  "keydown",
  (event) => {
    if (event.target !== surface || event.defaultPrevented) return;
    if (isComposing(event)) event.stopPropagation();
    else if (HANDLERS[event.key]?.(event)) consume(event);
  },
  { capture: true },
);

// A click below the last block goes on writing there.
surface.addEventListener("click", (event) => {
  const last = surface.lastElementChild;
  if (event.target !== surface || !last?.matches(CLOSED_BLOCKS) || !caret().collapsed) return;
  if (event.clientY > last.getBoundingClientRect().bottom) edit(() => moveInto(paragraphAfter(last)));
});
