// Shows how the article stands, and whether it is saved.

import { Code, Status } from "./api.js";
import { config, form, link, t } from "./config.js";
import { dateProblem, describeDate, getDate, momentOf } from "./date.js";
import { all, byId } from "./dom.js";

/**
 * @typedef {import("./api.js").Standing} Standing
 * @typedef {object} Setback an action that failed. It stays in sight however many saves succeed after it.
 * @property {string} outcome
 * @property {import("./api.js").ApiError} error
 * @property {() => void} retry
 * @property {(article: Standing) => boolean} [isDone] tells that only the answer was lost
 */

const state = byId("rd-save-state");
const trouble = byId("rd-trouble");

const TROUBLES = new Map([
  [Code.unreachable, "offline"],
  [Code.storeAway, "away"],
  [Code.signedOut, "signedOut"],
  [Code.stale, "conflict"],
]);

let standing = config.article;
/** @type {Setback | null} */
let setback = null;

/** @param {Setback | null} next */
export function setSetback(next) {
  setback = next;
}

/** @param {Standing} article */
export function showStanding(article) {
  standing = article;
  if (setback?.isDone?.(article)) setback = null;
  const { id, status, draftVersion, outdated, url } = article;
  const isWaiting = draftVersion !== "";
  byId("rd-outdated").hidden = !outdated;
  const name = id ? Object.keys(Status)[status] : "new";
  for (const element of all(document, "[data-when]")) {
    const cases = element.dataset.when?.split(" ") ?? [];
    element.hidden = !cases.includes(name) && !(isWaiting && cases.includes("waiting"));
  }
  if (!id) return;
  const page = link(`/admin/article/${id}`);
  if (location.pathname !== page) history.replaceState(null, "", page);
  form.setAttribute("action", `${page}/edit`);
  byId("rd-preview").setAttribute("formaction", `${page}/preview`);
  byId("rd-revisions").setAttribute("href", `${page}/revision/list`);
  for (const anchor of all(document, "a[data-view]")) anchor.setAttribute("href", url);
}

/**
 * @param {HTMLElement} element a live region, which would announce the same words again
 * @param {string} text
 */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showOldTime() {
  const inForce = momentOf(standing.liveIssueTime);
  const isShown = standing.status === Status.scheduled && inForce !== "" && inForce !== getDate();
  byId("rd-old-time").hidden = !isShown;
  if (isShown) say(byId("rd-old-time-text"), t("when.oldTime", { date: describeDate(inForce) }));
}

/**
 * @param {"new" | "saving" | "saved"} progress
 * @param {import("./api.js").ApiError | null} failure why something is not saved
 * @param {boolean} hasCopy
 */
export function showSaveState(progress, failure, hasCopy) {
  showOldTime();
  // A conflict cannot be settled until what stopped the action is put right.
  const needsChoice = failure?.code === Code.stale;
  const error = needsChoice ? (setback?.error ?? failure) : (failure ?? setback?.error);
  const isTroubled = Boolean(error || dateProblem());
  const name = isTroubled ? (TROUBLES.get(error?.code ?? Code.invalid) ?? "refused") : progress;
  const isNewConflict = name === "conflict" && state.dataset.state !== name;
  state.dataset.state = name;
  trouble.hidden = !isTroubled;
  if (!isTroubled) return say(state, t(`state.${name === "saved" && standing.draftVersion ? "waiting" : name}`));

  say(state, t(setback && !failure ? "state.undone" : "state.failed"));
  // Saving resumes by itself, and an action does not.
  const isExplained = name === "refused" || (setback && (name === "offline" || name === "away"));
  const cause = isExplained ? (error?.message ?? dateProblem()) : t(`trouble.${name}`);
  const conflict = needsChoice && name !== "conflict" && t("trouble.conflict");
  const sentences = [setback?.outcome, cause, conflict, failure && t(hasCopy ? "trouble.kept" : "trouble.notKept")];
  say(byId("rd-trouble-text"), sentences.filter(Boolean).join(" "));
  byId("rd-sign-in").hidden = name !== "signedOut";
  byId("rd-compare").hidden = !needsChoice;
  byId("rd-retry").hidden = byId("rd-dismiss").hidden = !setback || needsChoice;
  if (isNewConflict) form.dispatchEvent(new Event("conflict"));
}

/**
 * @param {string} text
 * @param {string} [label] of a link to the address
 */
export function showNotice(text, label = "", address = "") {
  byId("rd-notice-text").textContent = text;
  Object.assign(byId("rd-notice-link"), { textContent: label, href: address, hidden: !label });
  byId("rd-notice").hidden = false;
}

form.addEventListener("input", () => {
  // A notice with a link is the only way to what it offers.
  if (byId("rd-notice-link").hidden) byId("rd-notice").hidden = true;
});
byId("rd-retry").addEventListener("click", () => setback?.retry());

// A warning makes the top of the page taller, and the toolbar must stick below it.
const topSize = new ResizeObserver(([top]) => form.style.setProperty("--editor-top", `${top.contentRect.height}px`));
topSize.observe(all(form, ".editor-top")[0]);
