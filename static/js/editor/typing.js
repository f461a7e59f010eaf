// Markdown's marks, typed into rich text, become formatting.

import { around, caret, currentLine, insertBlocks, moveInto, part, propOpen, select } from "./caret.js";
import { insertCode } from "./commands.js";
import { make } from "./dom.js";
import { edit, surface, textIn } from "./rich.js";

/**
 * @param {HTMLElement} line
 * @param {HTMLElement} holder takes the line's text
 * @param {HTMLElement} [block] takes the line's place
 */
function turnInto(line, holder, block = holder) {
  holder.append(...line.childNodes);
  propOpen(holder);
  line.replaceWith(block);
  moveInto(holder);
}

/**
 * @param {HTMLElement} line
 * @param {"ul" | "ol" | "blockquote"} tag
 * @param {Record<string, string>} [attributes]
 */
function wrapIn(line, tag, attributes) {
  const holder = make(tag === "blockquote" ? "p" : "li");
  turnInto(line, holder, make(tag, attributes, holder));
}

/** @type {[RegExp, (line: HTMLElement, mark: string) => void][]} */
const LINE_MARKS = [
  // The title is the only first-level heading.
  [/^(#{1,6}) $/, (line, marks) => turnInto(line, document.createElement(`h${Math.max(2, marks.length)}`))],
  [/^[-*+] $/, (line) => wrapIn(line, "ul")],
  [/^(\d{1,3})[.)] $/, (line, start) => wrapIn(line, "ol", start === "1" ? {} : { start })],
  [/^> $/, (line) => wrapIn(line, "blockquote")],
  [/^```$/, () => insertCode()],
  [/^---$/, () => insertBlocks([make("hr")])],
];

/** @type {[RegExp, "code" | "strong" | "s" | "em"][]} */
const SPAN_MARKS = [
  [/(?<!`)`([^`]+)`$/, "code"],
  [/(?<![\w*])\*\*([^*\s](?:[^*]*[^*\s])?)\*\*$/, "strong"],
  [/~~([^~\s](?:[^~]*[^~\s])?)~~$/, "s"],
  [/(?<![\w*])\*([^*\s](?:[^*]*[^*\s])?)\*$/, "em"],
];

function formatLine() {
  const line = currentLine();
  if (!line?.matches("p")) return false;
  const marks = part(line, "before");
  // An input method types the marks, and the space, at full width.
  const typed = textIn(marks.cloneContents()).normalize("NFKC");
  for (const [pattern, format] of LINE_MARKS) {
    const match = pattern.exec(typed);
    if (!match) continue;
    edit(() => {
      marks.deleteContents();
      propOpen(line);
      moveInto(line);
      format(line, match[1]);
    });
    return true;
  }
  return false;
}

function formatSpan() {
  const { startContainer: node, startOffset: end } = caret();
  if (!(node instanceof Text)) return;
  const typed = node.data.slice(0, end);
  for (const [pattern, tag] of SPAN_MARKS) {
    const match = pattern.exec(typed);
    // Inside a code span that is still open, a star is only a star.
    if (!match || (tag !== "code" && typed.includes("`"))) continue;
    edit(() => {
      const rest = node.splitText(match.index);
      // The invisible mark keeps the caret outside the new element.
      rest.replaceData(0, match[0].length, "\ufeff");
      rest.before(make(tag, {}, match[1]));
      const range = new Range();
      range.setStart(rest, 1);
      select(range);
    });
    return;
  }
}

function format() {
  if (!around("pre, code") && !formatLine()) formatSpan();
}

surface.addEventListener("input", (event) => {
  if (event instanceof InputEvent && event.inputType === "insertText" && !event.isComposing) format();
});
surface.addEventListener("compositionend", format);
