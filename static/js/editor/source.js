// Writing in the plain textarea: Markdown, or the HTML behind the rich text.

import { byId, isComposing } from "./dom.js";
import { elementFor } from "./embed.js";
import { askForURL } from "./url-dialog.js";

export const source = /** @type {HTMLTextAreaElement} */ (byId("rd-source"));

const LINE_MARK = /^(?:#{1,6}|[-*+]|\d+\.|>) /;
const LIST_ITEM = /^(\s*)(?:([-*+>])|(\d+)\.) (\[[ x]\] )?/;

const selected = () => source.value.slice(source.selectionStart, source.selectionEnd);
const lineStart = () => source.value.slice(0, source.selectionStart).lastIndexOf("\n") + 1;
const lineSoFar = () => source.value.slice(lineStart(), source.selectionStart);
const isMarkdown = () => source.dataset.format === "markdown";

/**
 * Replaces the selection as typing would, so that it can be undone.
 * @param {string} text
 */
function type(text) {
  source.focus();
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** @param {string} before */
function surround(before, after = before) {
  const [start, text] = [source.selectionStart + before.length, selected()];
  type(before + text + after);
  source.setSelectionRange(start, start + text.length);
}

/** @param {string} mark */
function markLines(mark) {
  source.selectionStart = lineStart();
  const end = source.value.indexOf("\n", source.selectionEnd);
  source.selectionEnd = end < 0 ? source.value.length : end;
  const lines = selected().split("\n");
  const prefix = lines.every((line) => line.startsWith(mark)) ? "" : mark;
  const marked = lines.map((line) => prefix + line.replace(LINE_MARK, "")).join("\n");
  if (marked !== selected()) type(marked);
}

/** What must be typed for a new block to begin at the caret. */
function blockBreak() {
  const before = source.value.slice(0, source.selectionStart);
  if (!before || before.endsWith("\n\n")) return "";
  return before.endsWith("\n") ? "\n" : "\n\n";
}

/** @param {string} text */
function addBlock(text) {
  source.selectionStart = source.selectionEnd;
  type(`${blockBreak()}${text}\n\n`);
}

/** @param {string} address */
const destination = (address) => (/[\s()]/.test(address) ? `<${address}>` : address);

/** @type {Record<string, () => unknown>} */
const COMMANDS = {
  bold: () => surround("**"),
  italic: () => surround("*"),
  strike: () => surround("~~"),
  code: () => surround("`"),
  async link() {
    const address = await askForURL("link");
    if (address) surround("[", `](${destination(address)})`);
  },
  paragraph: () => markLines(""),
  h2: () => markLines("## "),
  h3: () => markLines("### "),
  bullets: () => markLines("- "),
  numbers: () => markLines("1. "),
  quote: () => markLines("> "),
  codeBlock: () => surround(`${blockBreak()}\`\`\`\n`, "\n```\n"),
  table: () => addBlock("|     |     |\n| --- | --- |\n|     |     |"),
  rule: () => addBlock("---"),
};

/** @type {import("./body.js").Writer} */
export const sourceWriter = {
  focus: () => source.focus(),
  run: (command) => isMarkdown() && COMMANDS[command](),
  insert: (element) => addBlock(element.outerHTML),
  isOnEmptyLine: () => lineSoFar() === "",
  reservePlace: () => (media) => {
    if (!isMarkdown()) return addBlock(elementFor(media).outerHTML);
    const kind = media.type.split("/")[0];
    const words = { image: media.alt, audio: "", video: "" }[kind] ?? media.title;
    addBlock(`${kind === "image" ? "!" : ""}[${words.replace(/[\\[\]*_`$<]/g, "\\$&")}](${destination(media.url)})`);
  },
};

// Enter continues a list or a quotation, and on an empty item ends it.
source.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || isComposing(event) || !isMarkdown() || selected()) return;
  const [item, indent, bullet, number, task] = LIST_ITEM.exec(lineSoFar()) ?? [];
  if (!item) return;
  event.preventDefault();
  if (item === lineSoFar()) {
    source.selectionStart = lineStart();
    type("\n");
  } else {
    type(`\n${indent}${bullet ?? `${Number(number) + 1}.`} ${task ? "[ ] " : ""}`);
  }
});
