// The CodeMirror view, with all its extensions.

import { history, indentLess, indentMore, standardKeymap } from "@codemirror/commands";
import { markdownKeymap, pasteURLAsLink } from "@codemirror/lang-markdown";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import type { Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, placeholder, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { config, t } from "../page/config.js";
import { type Change, UNDO_DEPTH, undoSteps } from "../undo.ts";
import { syntaxAround } from "./commands.ts";
import { language } from "./language.ts";
import { matches } from "./search.ts";
import { uploadPlaces } from "./uploads.ts";

const style = HighlightStyle.define([
  { tag: tags.heading, class: "md-heading" },
  { tag: tags.strong, class: "md-strong" },
  { tag: tags.emphasis, class: "md-emphasis" },
  { tag: tags.strikethrough, class: "md-strike" },
  { tag: [tags.monospace, tags.labelName], class: "md-code" },
  { tag: tags.link, class: "md-link" },
  { tag: [tags.url, tags.processingInstruction, tags.contentSeparator, tags.comment], class: "md-mark" },
]);

function describe(tr: Transaction): Change {
  if (tr.isUserEvent("delete")) return { run: "deleting" };
  let change: Change = { run: "" };
  if (!tr.isUserEvent("input.type")) return change;
  tr.changes.iterChanges((from, _to, _fromB, _toB, typed) => {
    change = { run: "typing", typed: typed.toString(), before: tr.startState.sliceDoc(from - 1, from) };
  });
  return change;
}

/** Tab indents within a list or code, and elsewhere moves the focus. So does Escape and then Tab. */
const withinListOrCode = (command: typeof indentMore) => (view: EditorView) =>
  /^\s*(?:[-*+]|\d+\.) /.test(view.state.doc.lineAt(view.state.selection.main.from).text) ||
  syntaxAround(view.state, /^FencedCode$/)
    ? command(view)
    : false;

/** Without an empty line, what is typed next would belong to the last item. */
function endList(view: EditorView): boolean {
  const { from, to, text } = view.state.doc.lineAt(view.state.selection.main.head);
  const isEmptyItem = /^(?:[-*+](?: \[[ x]\])?|\d+[.)]|>) $/.test(text) && view.state.selection.main.from === to;
  if (!isEmptyItem || syntaxAround(view.state, /Code/)) return false;
  view.dispatch({ changes: { from, to, insert: "\n" }, selection: { anchor: from + 1 }, scrollIntoView: true });
  return true;
}

function nextCell(view: EditorView): boolean {
  const { doc, selection } = view.state;
  const { head } = selection.main;
  const { text, from, to } = doc.lineAt(head);
  if (!text.startsWith("|")) return false;
  const gap = /^[^|\n]*(?:\|? *\n(?:\|[-:| ]*-[-:| ]*\n)?\||\|(?=.*\|)) ?/.exec(doc.sliceString(head, to + 1000));
  const row = `\n|${"  |".repeat(text.split("|").length - 2)}`;
  if (gap) view.dispatch({ selection: { anchor: head + gap[0].length } });
  else if (head > from) view.dispatch({ changes: { from: to, insert: row }, selection: { anchor: to + 3 } });
  return true;
}

const currentLine = EditorView.decorations.compute(["selection", "doc"], ({ doc, selection }) =>
  Decoration.set(Decoration.line({ class: "is-current" }).range(doc.lineAt(selection.main.head).from)),
);

export function createView(parent: HTMLElement, doc: string, onUpdate: (update: ViewUpdate) => void): EditorView {
  const beginsStep = undoSteps();
  return new EditorView({
    parent,
    doc,
    extensions: [
      language,
      syntaxHighlighting(style),
      indentUnit.of("    "),
      history({
        minDepth: UNDO_DEPTH,
        newGroupDelay: Number.POSITIVE_INFINITY,
        joinToEvent: (tr, isAdjacent) => !beginsStep(describe(tr)) && isAdjacent,
      }),
      keymap.of([
        { key: "Enter", run: endList },
        ...markdownKeymap,
        { key: "Tab", run: nextCell },
        { key: "Tab", run: withinListOrCode(indentMore), shift: withinListOrCode(indentLess) },
        ...standardKeymap,
      ]),
      [pasteURLAsLink, uploadPlaces, matches, currentLine, placeholder(t("beginRich"))],
      EditorView.lineWrapping,
      EditorView.perLineTextDirection.of(true),
      EditorView.cspNonce.of(config.styleNonce),
      EditorView.scrollMargins.of(() => ({ top: 130, bottom: 130 })),
      EditorView.contentAttributes.of({
        "aria-label": t("body"),
        spellcheck: "true",
        autocorrect: "on",
        autocapitalize: "on",
      }),
      EditorView.updateListener.of(onUpdate),
    ],
  });
}
