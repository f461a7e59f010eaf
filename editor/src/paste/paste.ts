// Decides what a paste or a drop into rich text is.

import { Fragment, type Node, Slice } from "prosemirror-model";
import { Plugin, TextSelection } from "prosemirror-state";
import { handlePaste as pasteCells } from "prosemirror-tables";
import type { EditorView } from "prosemirror-view";
import { showToast } from "../../../static/js/page.js";
import { readBody } from "../model/document.ts";
import { parse } from "../model/html.ts";
import { marks, nodes, schema } from "../model/schema.ts";
import { t } from "../page/config.js";
import { setLink } from "../rich/formatting.ts";
import { around, insertBlocks, isEmptyParagraph, perform } from "../rich/place.ts";
import { asMarkdown, isWebAddress } from "../text.ts";
import { cleanForeign } from "./clean.js";
import { takeFootnotes } from "./footnotes.ts";
import { insertClip } from "./insert.ts";
import { insertAddress, insertMarkdown, insertPlainText } from "./markdown.ts";
import { type Clip, copy, ownClip } from "./own.ts";
import { takeWordPictures, uploadPictures } from "./pictures.ts";

const STRUCTURE = /<(?:h\d|ul|ol|table|img|a|b|strong|i|em|code|blockquote|iframe)[\s>]|mso-|docs-internal-guid/i;

let isShiftDown = false;

function foreignClip(html: string, data: DataTransfer): Clip {
  // Merely parsing a style sheet offends the page's content policy.
  const body = parse(html.replace(/<style[\s\S]*?<\/style>/gi, ""));
  if (!takeWordPictures(body, data.getData("text/rtf"))) showToast(t("imagesLeftOut"), true);
  if (!takeFootnotes(body, data)) showToast(t("notesLeftOut"), true);
  body.replaceChildren(...cleanForeign(body, html.includes("<!--StartFragment")));
  return { doc: readBody(body), isWhole: false };
}

const asNew = (block: Node): Node =>
  block.type === nodes.paragraph ? nodes.paragraph.create(null, block.content) : block;

/** Cells that land on headers become headers. */
function cellsFor({ state }: EditorView, table: Node): Fragment {
  if (!around(state.selection, nodes.headerCell)) return Fragment.from(table);
  const row = table.child(0);
  const headers = row.children.map(({ attrs, content }) =>
    nodes.headerCell.create({ ...attrs, tag: "th" }, content.content.map(asNew)),
  );
  return Fragment.from(table.copy(table.content.replaceChild(0, row.copy(Fragment.from(headers)))));
}

function pasteClip(view: EditorView, clip: Clip, event: Event, isForeign: boolean): void {
  const isTable = clip.doc.childCount === 1 && clip.doc.child(0).type === nodes.table;
  if (isTable && pasteCells(view, event as ClipboardEvent, new Slice(cellsFor(view, clip.doc.child(0)), 1, 1))) return;
  perform(view, (tr) => {
    const { from } = tr.selection;
    insertClip(tr, clip);
    if (isForeign) uploadPictures(view, tr, Math.min(tr.mapping.map(from, -1), tr.selection.from), tr.selection.from);
    return true;
  });
}

function pasteAddress(view: EditorView, address: string): void {
  const { $from, empty } = view.state.selection;
  if (empty && $from.depth === 1 && isEmptyParagraph($from.parent)) insertAddress(view, address);
  else perform(view, (tr) => setLink(tr.setMeta("isAction", true), address, address));
}

function paste(view: EditorView, data: DataTransfer, event: Event): void {
  const text = data.getData("text/plain").replaceAll("\r\n", "\n");
  const html = data.getData("text/html");
  const { $from } = view.state.selection;
  const isLiteral = $from.parent.isTextblock && !$from.parent.type.allowsMarkType(marks.link);
  const language = /"mode":"([\w-]+)"/.exec(data.getData("vscode-editor-data"))?.[1] ?? "";
  const own = ownClip(html);
  const markdown = !STRUCTURE.test(html) && asMarkdown(text);
  if (isLiteral || (marks.monospace.isInSet($from.marks()) && !text.includes("\n"))) {
    perform(view, (tr) => Boolean(tr.insertText(text).setMeta("isAction", true)));
  } else if (isShiftDown && text) insertPlainText(view, text);
  else if (own) pasteClip(view, own, event, false);
  else if (isWebAddress(text.trim()) && !html.includes("<img")) pasteAddress(view, text.trim());
  else if (!/^(?:|markdown|plaintext)$/.test(language) && text.includes("\n")) {
    const code = nodes.code.create({ inner: { class: `language-${language}` } }, schema.text(text));
    perform(view, (tr) => insertBlocks(tr, [code]));
  } else if (markdown) insertMarkdown(view, text, markdown);
  else if (html) pasteClip(view, foreignClip(html, data), event, true);
  else if (text) insertPlainText(view, text);
}

export function moveCaretTo(view: EditorView, left: number, top: number): void {
  const found = view.posAtCoords({ left, top });
  if (found) view.dispatch(view.state.tr.setSelection(TextSelection.near(view.state.doc.resolve(found.pos))));
}

export const clipboard = new Plugin({
  props: {
    handleDOMEvents: {
      copy,
      cut: copy,
      keydown(_, event) {
        isShiftDown = event.shiftKey && event.key !== "Insert";
      },
      keyup() {
        isShiftDown = false;
      },
      paste(view, event) {
        event.preventDefault();
        if (event.clipboardData) paste(view, event.clipboardData, event);
        return true;
      },
      drop(view, event) {
        if (view.dragging || !event.dataTransfer) return false;
        event.preventDefault();
        moveCaretTo(view, event.clientX, event.clientY);
        paste(view, event.dataTransfer, event);
        view.focus();
        return true;
      },
    },
  },
});
