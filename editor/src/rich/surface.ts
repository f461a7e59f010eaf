// Rich text, as the tools see it.

import { redo, undo } from "prosemirror-history";
import type { Node } from "prosemirror-model";
import { AllSelection, TextSelection } from "prosemirror-state";
import { blockFor } from "../model/blocks.ts";
import { readDocument, textEnd, writeDocument } from "../model/document.ts";
import { marks, nodes } from "../model/schema.ts";
import { insertAddress } from "../paste/markdown.ts";
import { moveCaretTo } from "../paste/paste.ts";
import { boxAround, type Surface } from "../surface.ts";
import { EDITS } from "./commands.ts";
import { FORMATS, setLink } from "./formatting.ts";
import { openBlockMenu } from "./handle.ts";
import { writeInPanel } from "./inspector.ts";
import { patch } from "./patch.ts";
import { endOf, findAll, insertBlocks, isEmptyParagraph, markAround, moveCaret, openLine, perform } from "./place.ts";
import { searchIn } from "./search.ts";
import { insertFiles } from "./uploads.ts";
import { createView } from "./view.ts";

export function richSurface(frame: HTMLElement, html: string): Surface {
  const view = createView(frame, readDocument(html));
  // The server escapes more than it must. Its spelling is kept for as long as the article says the same.
  let given = { html, written: writeDocument(view.state.doc) };
  let last: { doc: Node; written: string } | null = null;
  const actions: Record<string, () => unknown> = {
    undo: () => undo(view.state, view.dispatch),
    redo: () => redo(view.state, view.dispatch),
    block: () => openBlockMenu(view),
  };
  return {
    element: view.dom,
    focus(atEnd) {
      const { doc } = view.state;
      if (atEnd) perform(view, (tr) => moveCaret(tr, textEnd(doc), -1));
      view.focus();
    },
    getText() {
      const { doc } = view.state;
      if (last?.doc !== doc) last = { doc, written: writeDocument(doc) };
      return last.written === given.written ? given.html : last.written;
    },
    setText(text, isUndoable) {
      if (text === this.getText()) return;
      view.dispatch(
        patch(view.state.tr, readDocument(text)).setMeta("addToHistory", isUndoable).setMeta("isAction", true),
      );
      given = { html: text, written: writeDocument(view.state.doc) };
    },
    words: () => view.state.doc.textBetween(0, view.state.doc.content.size, " ", " "),
    run(command) {
      view.focus();
      if (actions[command]) return void actions[command]();
      perform(view, (tr) => EDITS[command](tr.setMeta("isAction", true)));
      if (["inlineFormula", "html", "ruby"].includes(command)) writeInPanel(view);
    },
    isActive: (command) =>
      FORMATS[command]?.isActive(view.state) ?? markAround(view.state.selection, marks[command as "link"]) !== null,
    hasSelectedText() {
      const { selection } = view.state;
      const isText = selection instanceof TextSelection || selection instanceof AllSelection;
      return isText && !selection.empty && !selection.$from.parent.type.spec.code;
    },
    selectionBox: () =>
      boxAround(view.coordsAtPos(view.state.selection.from), view.coordsAtPos(view.state.selection.to, -1)),
    aroundCaret() {
      const { $from, empty } = view.state.selection;
      const { parent, parentOffset } = $from;
      if (!empty || !parent.type.allowsMarkType(marks.bold) || marks.monospace.isInSet($from.marks())) return null;
      const before = parent.textBetween(0, parentOffset, "", () => "\ufffc");
      return { before, after: parent.type === nodes.paragraph && $from.pos === $from.end() ? "" : "…" };
    },
    replaceBeforeCaret: (length, words) =>
      perform(view, (tr) => Boolean(tr.insertText(words, tr.selection.from - length, tr.selection.from))),
    startSlash: () =>
      perform(view, (tr) => {
        if (!isEmptyParagraph(tr.selection.$to.parent)) openLine(tr, tr.selection.to);
        return Boolean(tr.insertText("/"));
      }),
    linkAddress: () => markAround(view.state.selection, marks.link)?.mark.attrs.attributes.href ?? "",
    setLink: (address, words) => perform(view, (tr) => setLink(tr.setMeta("isAction", true), address, words)),
    insertAddress: (address) => insertAddress(view, address),
    insertMedia: (media) => perform(view, (tr) => insertBlocks(tr, [blockFor(media)])),
    insertFiles: (files, asGallery) => insertFiles(view, files, asGallery),
    moveCaretTo: (x, y) => moveCaretTo(view, x, y),
    headings: () =>
      findAll(view.state.doc, ({ type }) => type === nodes.heading).map((heading) => ({
        level: Number(heading.node.attrs.tag.slice(1)),
        text: heading.node.textContent,
        visit() {
          perform(view, (tr) => moveCaret(tr, endOf(heading), -1));
          view.focus();
          (view.nodeDOM(heading.pos) as Element).scrollIntoView();
        },
      })),
    search: (search, step) => searchIn(view, search, step),
  };
}
