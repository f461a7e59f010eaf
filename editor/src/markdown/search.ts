// Finding and replacing in Markdown.

import { SearchQuery } from "@codemirror/search";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Search, SearchStep } from "../surface.ts";

const show = StateEffect.define<DecorationSet>();

/** CodeMirror highlights matches only while its own panel is open. */
export const matches = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(show))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function searchIn(view: EditorView, { words, replacement, matchCase }: Search, step?: SearchStep) {
  const query = new SearchQuery({ search: words, caseSensitive: matchCase, literal: true });
  const find = (): { from: number; to: number }[] =>
    query.valid ? Array.from({ [Symbol.iterator]: () => query.getCursor(view.state) }) : [];
  const isSelected = ({ from, to }: { from: number; to: number }): boolean =>
    from === view.state.selection.main.from && to === view.state.selection.main.to;
  if (step === "replace" || step === "replaceAll") {
    const replaced = find().filter((match) => step === "replaceAll" || isSelected(match));
    view.dispatch({
      changes: replaced.map(({ from, to }) => ({ from, to, insert: replacement })),
      userEvent: "action",
    });
  }
  const found = find();
  const { from, to } = view.state.selection.main;
  const next =
    step === "previous"
      ? (found.findLast((match) => match.from < from) ?? found.at(-1))
      : (found.find((match) => match.from >= (step === "first" ? from : to)) ?? found[0]);
  if (step && next) {
    view.dispatch({
      selection: { anchor: next.from, head: next.to },
      effects: EditorView.scrollIntoView(next.from, { y: "center" }),
    });
  }
  const marked = found.map((match) =>
    Decoration.mark({ class: isSelected(match) ? "match is-active" : "match" }).range(match.from, match.to),
  );
  view.dispatch({ effects: show.of(Decoration.set(marked)) });
  return { index: found.findIndex(isSelected) + 1, total: found.length };
}
