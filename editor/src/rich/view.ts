// The ProseMirror view, with all its plugins.

import { dropCursor } from "prosemirror-dropcursor";
import { gapCursor } from "prosemirror-gapcursor";
import { history } from "prosemirror-history";
import type { Node } from "prosemirror-model";
import { search } from "prosemirror-search";
import { EditorState, Selection } from "prosemirror-state";
import { tableEditing } from "prosemirror-tables";
import { EditorView } from "prosemirror-view";
import { t } from "../page/config.js";
import { pendingPastes } from "../paste/markdown.ts";
import { clipboard } from "../paste/paste.ts";
import { surfaceUpdated } from "../surface.ts";
import { UNDO_DEPTH } from "../undo.ts";
import { galleryView, mediaView } from "../views/pictures.ts";
import { codeView, inlineFormulaView, renderedSourceView } from "../views/source.ts";
import { cardView, contents, contentsView, itemView, placeView } from "../views/whole.ts";
import { current } from "./current.ts";
import { blockHandle } from "./handle.ts";
import { highlight } from "./highlight.ts";
import { markUndoStep } from "./history.ts";
import { inspector } from "./inspector.ts";
import { keys, typingOnBlocks } from "./keys.ts";
import { notes } from "./notes.ts";
import { addLastLine, tidy } from "./tidy.ts";
import { typing } from "./typing.ts";

/** The caret keeps clear of the bar above and of a phone's tools below. */
const SCROLL_MARGIN = { top: 120, bottom: 155, left: 8, right: 8 };

export function createView(frame: HTMLElement, stored: Node): EditorView {
  const { doc } = addLastLine(EditorState.create({ doc: stored }).tr);
  const plugins = [
    ...[typingOnBlocks, typing, inspector, blockHandle, clipboard, pendingPastes, notes, tidy],
    ...[current, highlight, contents, search(), gapCursor(), tableEditing({ allowTableNodeSelection: true }), keys],
    dropCursor({ color: false, class: "drop-cursor", width: 2 }),
    history({ depth: UNDO_DEPTH, newGroupDelay: Number.POSITIVE_INFINITY }),
  ];
  const view: EditorView = new EditorView((body) => frame.prepend(body), {
    state: EditorState.create({ doc, plugins, selection: Selection.findFrom(doc.resolve(0), 1, true) ?? undefined }),
    attributes: {
      id: "rd-body",
      class: "prose e-content",
      dir: "auto",
      role: "textbox",
      "aria-multiline": "true",
      "aria-label": t("body"),
    },
    nodeViews: {
      code: codeView,
      formula: renderedSourceView,
      diagram: renderedSourceView,
      inlineFormula: inlineFormulaView,
      media: mediaView,
      gallery: galleryView,
      card: cardView,
      contents: contentsView,
      place: placeView,
      item: itemView,
    },
    scrollMargin: SCROLL_MARGIN,
    scrollThreshold: SCROLL_MARGIN,
    dispatchTransaction(tr) {
      const before = view.state;
      view.updateState(before.apply(markUndoStep(tr, before)));
      surfaceUpdated(view.state.doc !== before.doc);
    },
  });
  return view;
}
