// Colours code as it is typed, with the classes that the server gives readers.

import type { Node } from "prosemirror-model";
import { Plugin, PluginKey } from "prosemirror-state";
import { Decoration, DecorationSet } from "prosemirror-view";
import { classIn } from "../model/html.ts";
import { LANGUAGE, nodes } from "../model/schema.ts";
import { endOf, findAll, type Placed } from "./place.ts";

export const languageOf = (code: Node): string => classIn(code.attrs.inner, LANGUAGE).replace(LANGUAGE, "");

const key = new PluginKey<DecorationSet>("highlight");
const codeIn = (doc: Node): Placed[] => findAll(doc, (node) => node.type === nodes.code);
let languages: typeof import("./languages.ts") | null = null;

function refresh(old: DecorationSet, doc: Node): DecorationSet {
  let colours = old;
  for (const block of codeIn(doc)) {
    const { node, pos } = block;
    if (!languages || colours.find(pos + 1, pos + 1, (spec) => spec.node === node).length > 0) continue;
    const tokens = languages.tokensOf(languageOf(node), node.textContent);
    colours = colours
      .remove(colours.find(pos + 1, endOf(block) - 1))
      .add(doc, [
        Decoration.node(pos, endOf(block), {}, { node }),
        ...tokens.map(({ from, to, kind }) => Decoration.inline(pos + 1 + from, pos + 1 + to, { class: kind })),
      ]);
  }
  return colours;
}

export const highlight = new Plugin<DecorationSet>({
  key,
  state: {
    init: () => DecorationSet.empty,
    apply(tr, old) {
      const colours = old.map(tr.mapping, tr.doc);
      // New colours around a composition would end it.
      const isDue = tr.getMeta(key) || (tr.docChanged && !tr.getMeta("composition"));
      return isDue ? refresh(colours, tr.doc) : colours;
    },
  },
  props: { decorations: (state) => key.getState(state) },
  view(view) {
    let isAskedFor = false;
    const update = (): void => {
      if (isAskedFor || !codeIn(view.state.doc).some(({ node }) => languageOf(node))) return;
      isAskedFor = true;
      import("./languages.ts").then(
        (loaded) => {
          languages = loaded;
          if (!view.composing) view.dispatch(view.state.tr.setMeta(key, true));
        },
        // Code is as good to write without colours.
        () => {},
      );
    };
    update();
    return { update };
  },
});
