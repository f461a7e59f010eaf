// What the editor says about saving. Keys in angle brackets stand for messages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { describeSaveState } from "../src/page/save-state.js";
import { offline, refused, signedOut, stale } from "./desk.js";

const CALM = { progress: "saved", failure: null, hasCopy: true, hasUnpublishedEdits: false, setback: null };
const setback = (error) => ({ outcome: "Not published.", error });

const CASES = {
  "all is saved": [{}, "saved <state.saved>"],
  "readers do not see what is saved": [{ hasUnpublishedEdits: true }, "saved <state.edited>"],
  "a save is under way": [{ progress: "saving", hasUnpublishedEdits: true }, "saving <state.saving>"],
  "the network is cut": [{ failure: offline }, "offline <state.failed>", "<trouble.offline> <trouble.kept>", []],
  "the sign-in has ended and the browser has no room": [
    { failure: signedOut, hasCopy: false },
    "signedOut <state.failed>",
    "<trouble.signedOut> <trouble.notKept>",
    ["sign-in"],
  ],
  "a field is refused": [{ failure: refused }, "refused <state.failed>", "Too long. <trouble.kept>", []],
  "the date is incomplete": [{ dateProblem: "Half a date." }, "refused <state.failed>", "Half a date.", []],
  "two tabs disagree": [
    { failure: stale },
    "conflict <state.failed>",
    "<trouble.conflict> <trouble.kept>",
    ["compare"],
  ],
  "an action failed, which will not resume by itself": [
    { setback: setback(offline) },
    "offline <state.undone>",
    "Not published. No answer.",
    ["retry", "dismiss"],
  ],
  "a conflict cannot be settled before signing in": [
    { failure: stale, setback: setback(signedOut) },
    "signedOut <state.failed>",
    "Not published. <trouble.signedOut> <trouble.conflict> <trouble.kept>",
    ["sign-in", "compare"],
  ],
};

for (const [situation, [changes, state, text, offers]] of Object.entries(CASES)) {
  test(`what is said when ${situation}`, () => {
    const { name, label, trouble } = describeSaveState({ ...CALM, dateProblem: "", ...changes }, (key) => `<${key}>`);
    assert.deepEqual([`${name} ${label}`, trouble], [state, text && { text, offers }]);
  });
}
