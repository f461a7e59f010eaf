// Finding and replacing in rich text.

import { Fragment, Slice } from "prosemirror-model";
import {
  findNext,
  findPrev,
  getSearchState,
  replaceAll,
  replaceNext,
  SearchQuery,
  type SearchResult,
  setSearchState,
} from "prosemirror-search";
import { type Command, type EditorState, TextSelection } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import type { Search, SearchStep } from "../surface.ts";

const STEPS: Record<SearchStep, Command> = {
  first: findNext,
  next: findNext,
  previous: findPrev,
  replace: replaceNext,
  replaceAll,
};

/** The library reads $1 in a replacement as a group, and drops an escaped $ at its start. */
class LiteralQuery extends SearchQuery {
  override getReplacements({ doc, schema }: EditorState, { from, to }: SearchResult) {
    const words = this.replace ? schema.text(this.replace, doc.nodeAt(from)?.marks) : null;
    return [{ from, to, insert: new Slice(Fragment.from(words), 0, 0) }];
  }
}

export function searchIn(view: EditorView, { words, replacement, matchCase }: Search, step?: SearchStep) {
  const query = new LiteralQuery({ search: words, replace: replacement, caseSensitive: matchCase, literal: true });
  if (!getSearchState(view.state)?.query.eq(query)) view.dispatch(setSearchState(view.state.tr, query));
  if (step === "first") view.dispatch(view.state.tr.setSelection(TextSelection.near(view.state.selection.$from)));
  if (step && STEPS[step](view.state, (tr) => view.dispatch(tr.setMeta("isAction", true)))) {
    // The editor scrolls only while it has the focus.
    view.dom.querySelector(".ProseMirror-active-search-match")?.scrollIntoView({ block: "center" });
  }
  const starts: number[] = [];
  for (let match = query.valid && query.findNext(view.state); match; match = query.findNext(view.state, match.to)) {
    starts.push(match.from);
  }
  return { index: starts.indexOf(view.state.selection.from) + 1, total: starts.length };
}
