// Where one step of undo ends and the next begins: at each word, each composed phrase and each action.

export interface Change {
  /** What sort of change it is. Only those of one sort run together, and an empty one never does. */
  run: string;
  typed?: string;
  before?: string;
}

export const UNDO_DEPTH = 1_000_000;

export function undoSteps(): (change: Change) => boolean {
  let last = "";
  return ({ run, typed = "", before = "" }) => {
    const isNewWord = /\S/.test(typed) && /[\s、。，！？]/.test(before);
    const beginsStep = !run || run !== last || isNewWord;
    last = run;
    return beginsStep;
  };
}
