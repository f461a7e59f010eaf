// What the toolbar, the insert menu and the shortcuts do to rich text.

import {
  around,
  caret,
  currentBlock,
  currentLine,
  insertBlocks,
  insertInline,
  moveInto,
  paragraphAfter,
  propOpen,
  select,
} from "./caret.js";
import { all, make } from "./dom.js";
import { elementFor } from "./embed.js";
import { edit, emptyParagraph, isEmpty, jodit, surface } from "./rich.js";
import { askForURL } from "./url-dialog.js";

/** The element that shows each format to be in force. */
export const FORMATS = /** @type {Record<string, string>} */ ({
  bold: "strong, b",
  italic: "em, i",
  strike: "s, del",
  code: ":not(pre) > code",
  link: "a",
  h2: "h2",
  h3: "h3",
  bullets: "ul",
  numbers: "ol",
  quote: "blockquote",
});

/** The top-level blocks that the selection touches. */
const selectedBlocks = () => [...surface.children].filter((block) => caret().intersectsNode(block));

/**
 * Moves nodes about without losing the selection inside them.
 * @param {() => void} move
 */
function keepingSelection(move) {
  const { startContainer, startOffset, endContainer, endOffset } = caret();
  move();
  if (startContainer.isConnected && endContainer.isConnected && startContainer !== surface) {
    getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  }
}

function toggleQuote() {
  const quote = around("blockquote");
  const blocks = selectedBlocks();
  keepingSelection(() => {
    if (quote) return quote.replaceWith(...quote.childNodes);
    const wrapper = make("blockquote");
    blocks[0]?.before(wrapper);
    wrapper.append(...blocks);
  });
}

/** Starts a code block, out of the selected text if there is any. */
export function insertCode(language = "") {
  const code = make("code", language ? { class: `language-${language}` } : {}, getSelection()?.toString() ?? "");
  propOpen(code);
  insertBlocks([make("pre", {}, code)]);
  moveInto(code, true);
}

function insertTable() {
  /** @param {"th" | "td"} tag */
  const row = (tag) => make("tr", {}, ...[1, 2, 3].map(() => make(tag, {}, make("br"))));
  const table = make("table", {}, make("thead", {}, row("th")), make("tbody", {}, row("td"), row("td")));
  insertBlocks([table]);
  moveInto(all(table, "th")[0]);
}

/** @param {string} href */
export function linkSelection(href) {
  if (caret().collapsed) insertInline(make("a", { href }, href));
  else document.execCommand("createLink", false, href);
}

async function editLink() {
  const anchor = around("a");
  const range = caret().cloneRange();
  const href = await askForURL("link", anchor?.getAttribute("href") ?? "");
  select(range);
  if (href === null) return;
  edit(() => {
    if (anchor && href) anchor.setAttribute("href", href);
    else if (anchor) anchor.replaceWith(...anchor.childNodes);
    else if (href) linkSelection(href);
  });
}

/**
 * @param {string} command
 * @param {string} [tag]
 */
function formatLines(command, tag) {
  jodit.execCommand(command, false, tag);
  // Jodit leaves a mark in an empty line, and with it the line break would outlive the first word typed.
  const line = currentLine();
  if (!line || !isEmpty(line) || !caret().collapsed) return;
  propOpen(line);
  moveInto(line);
}

/** @param {string} tag */
const toggleHeading = (tag) => formatLines("formatBlock", around(tag) ? "p" : tag);

/** @type {Record<string, () => unknown>} */
const COMMANDS = {
  bold: () => jodit.execCommand("bold"),
  italic: () => jodit.execCommand("italic"),
  strike: () => jodit.execCommand("strikethrough"),
  code: () => jodit.s.commitStyle({ element: "code" }),
  link: editLink,
  paragraph: () => formatLines("formatBlock", "p"),
  h2: () => toggleHeading("h2"),
  h3: () => toggleHeading("h3"),
  bullets: () => formatLines("insertUnorderedList"),
  numbers: () => formatLines("insertOrderedList"),
  quote: toggleQuote,
  codeBlock: () => insertCode(),
  table: insertTable,
  rule: () => insertBlocks([make("hr")]),
};

/** @type {import("./body.js").Writer} */
export const richWriter = {
  focus: () => select(caret()),

  run(command) {
    select(caret());
    edit(COMMANDS[command]);
  },

  insert(element) {
    select(caret());
    edit(() => insertBlocks([element]));
  },

  // The author writes on during an upload, so the file arrives beside its paragraph and leaves the caret alone.
  reservePlace() {
    let anchor = /** @type {Element | null} */ (currentBlock());
    const goesBefore = anchor?.matches("p") && isEmpty(anchor);
    return (media) =>
      edit(() => {
        const element = elementFor(media);
        if (!anchor?.isConnected) surface.append(element, emptyParagraph());
        else if (goesBefore) anchor.before(element);
        else anchor.after(element);
        if (!goesBefore) anchor = element;
        if (!element.nextElementSibling) paragraphAfter(element);
      });
  },
};
