// Marks the blocks that hold the caret, for the style sheet.

import { Plugin } from "prosemirror-state";
import { Decoration, DecorationSet } from "prosemirror-view";
import { t } from "../page/config.js";
import { enclosing, endOf, isEmptyParagraph } from "./place.ts";

export const current = new Plugin({
  props: {
    decorations({ doc, selection }) {
      const marked = enclosing(selection).map((block) => {
        const isFirstLine = doc.childCount === 1 && isEmptyParagraph(block.node) && block.node === doc.firstChild;
        const hint = isFirstLine && { "data-placeholder": t("beginRich") };
        return Decoration.node(block.pos, endOf(block), { class: "is-current", ...hint });
      });
      return DecorationSet.create(doc, marked);
    },
  },
});
