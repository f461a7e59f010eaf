// Tells the history where its steps begin.

import { closeHistory } from "prosemirror-history";
import type { EditorState, Transaction } from "prosemirror-state";
import { ReplaceStep } from "prosemirror-transform";
import { type Change, undoSteps } from "../undo.ts";

const beginsStep = undoSteps();
const LONGEST_CHARACTER = 16;

function describe(tr: Transaction, { selection }: EditorState): Change {
  if (tr.getMeta("composition")) return { run: `composition ${tr.getMeta("composition")}` };
  if (tr.getMeta("setting")) return { run: `setting ${tr.getMeta("setting")}` };
  const [step] = tr.steps;
  if (tr.steps.length > 1 || !(step instanceof ReplaceStep) || tr.getMeta("isAction")) return { run: "" };
  const { content } = step.slice;
  const typed = content.childCount === 1 && content.child(0).text;
  // Typing over a selection begins a step, as a new word does.
  if (typed)
    return { run: "typing", typed, before: selection.empty ? tr.before.textBetween(step.from - 1, step.from) : " " };
  const isKeystroke = content.size === 0 && selection.empty && step.to - step.from <= LONGEST_CHARACTER;
  return { run: isKeystroke ? "deleting" : "" };
}

export function markUndoStep(tr: Transaction, state: EditorState): Transaction {
  if (!tr.docChanged || tr.getMeta("addToHistory") === false) return tr;
  return beginsStep(describe(tr, state)) ? closeHistory(tr) : tr;
}
