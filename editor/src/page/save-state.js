// Decides what the editor says about saving. Nothing here needs a browser.

import { Code } from "./protocol.js";

/**
 * @typedef {import("./protocol.js").ApiError} ApiError
 * @typedef {object} Situation
 * @property {"new" | "saving" | "saved"} progress
 * @property {ApiError | null} failure why something is not saved
 * @property {boolean} hasCopy
 * @property {boolean} hasUnpublishedEdits
 * @property {{outcome: string, error: ApiError} | null} setback an action that failed
 * @property {string} dateProblem
 */

const TROUBLES = new Map([
  [Code.unreachable, "offline"],
  [Code.storeAway, "away"],
  [Code.signedOut, "signedOut"],
  [Code.stale, "conflict"],
]);

/**
 * The state's name, its few words in the bar, and if something is wrong what to explain and offer.
 * @param {Situation} situation
 * @param {(key: string) => string} t
 * @returns {{name: string, label: string, trouble?: {text: string, offers: string[]}}}
 */
export function describeSaveState({ progress, failure, hasCopy, hasUnpublishedEdits, setback, dateProblem }, t) {
  // A conflict cannot be settled until what stopped the action is put right.
  const needsChoice = failure?.code === Code.stale;
  const error = needsChoice ? (setback?.error ?? failure) : (failure ?? setback?.error);
  if (!error && !dateProblem) {
    return { name: progress, label: t(`state.${progress === "saved" && hasUnpublishedEdits ? "edited" : progress}`) };
  }
  const name = TROUBLES.get(error?.code ?? Code.invalid) ?? "refused";
  // Saving resumes by itself, and an action does not.
  const isExplained = name === "refused" || (setback && (name === "offline" || name === "away"));
  const cause = isExplained ? (error?.message ?? dateProblem) : t(`trouble.${name}`);
  const conflict = needsChoice && name !== "conflict" && t("trouble.conflict");
  const sentences = [setback?.outcome, cause, conflict, failure && t(hasCopy ? "trouble.kept" : "trouble.notKept")];
  const offers = needsChoice ? ["compare"] : setback ? ["retry", "dismiss"] : [];
  if (name === "signedOut") offers.unshift("sign-in");
  const label = t(setback && !failure ? "state.undone" : "state.failed");
  return { name, label, trouble: { text: sentences.filter(Boolean).join(" "), offers } };
}
