// Shows how the article stands, and whether it is saved.

import { Code, Status } from "./api.js";
import { form, link, t } from "./config.js";
import { all, byId } from "./dom.js";

const state = byId("rd-save-state");
const trouble = byId("rd-trouble");

const TROUBLES = new Map([
  [Code.unreachable, "offline"],
  [Code.storeAway, "away"],
  [Code.signedOut, "signedOut"],
  [Code.stale, "conflict"],
]);

let isWaiting = false;

/** @param {import("./api.js").Standing} article */
export function showStanding({ id, status, draftVersion, outdated, url }) {
  isWaiting = draftVersion !== "";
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

/**
 * @param {"new" | "saving" | "saved"} progress
 * @param {import("./api.js").ApiError | null} failure
 * @param {boolean} hasCopy
 */
export function showSaveState(progress, failure, hasCopy) {
  const name = failure ? (TROUBLES.get(failure.code) ?? "refused") : progress;
  const isNewConflict = name === "conflict" && state.dataset.state !== name;
  state.dataset.state = name;
  say(state, t(`state.${failure ? "failed" : name === "saved" && isWaiting ? "waiting" : name}`));
  trouble.hidden = !failure;
  if (!failure) return;
  const cause = name === "refused" ? failure.message : t(`trouble.${name}`);
  say(byId("rd-trouble-text"), `${cause} ${t(hasCopy ? "trouble.kept" : "trouble.notKept")}`);
  byId("rd-sign-in").hidden = name !== "signedOut";
  byId("rd-compare").hidden = name !== "conflict";
  if (isNewConflict) form.dispatchEvent(new Event("conflict"));
}

/** @param {string} text */
export function showNotice(text) {
  byId("rd-notice-text").textContent = text;
  byId("rd-notice").hidden = false;
}

form.addEventListener("input", () => {
  byId("rd-notice").hidden = true;
});

// A warning makes the top of the page taller, and the toolbar must stick below it.
const topSize = new ResizeObserver(([top]) => form.style.setProperty("--editor-top", `${top.contentRect.height}px`));
topSize.observe(all(form, ".editor-top")[0]);
