// The buttons that change what readers see: publish, update, retract, trash and discard.

import { showToast } from "../page.js";
import { call, Status } from "./api.js";
import { attempt } from "./attempt.js";
import { form, link, t } from "./config.js";
import { checkDate, describeDate, getDate, isFuture, momentOf, showDateField } from "./date.js";
import { ask, byId, dialogById, make } from "./dom.js";
import { readFields } from "./fields.js";
import { article, catchUp, commit, discardEdits, fetchStored, takeStock, trySave, withdraw } from "./saver.js";
import { failedUploads, uploadsSettled } from "./upload.js";

/** Warnings that the author has already chosen to live with. */
const accepted = new Set();

/** @returns {Promise<string[]>} */
async function findWarnings() {
  const { content, format, cover } = readFields();
  // The check only advises, so its failure does not stand in the way.
  const found = await call("/article/check", { content, format, cover }).catch(() => null);
  return [...failedUploads().map((name) => t("check.upload", { name })), ...(found?.warnings ?? [t("check.failed")])];
}

/** What the date will do: the value of dateMay that allows it, and the messages that say it. */
function foresee() {
  const inForce = momentOf(article.liveIssueTime);
  const time = getDate() || (article.status === Status.published ? inForce : "");
  const isLater = isFuture(time);
  const isScheduled = article.status === Status.scheduled && isFuture(inForce);
  const isLive = !isScheduled && (article.status === Status.published || article.status === Status.scheduled);
  const date = time && describeDate(time);
  if (isLive && isLater) return { date, dateMay: "withdraw", when: "when.withdraws", button: "withdraw" };
  if (isScheduled && !isLater) return { date, dateMay: "publish", when: "when.publishes", button: "publishNow" };
  const when = isLater ? "when.later" : time ? "when.dated" : "when.now";
  const button = isLive || isScheduled ? "update" : isLater ? "schedule" : "publishNow";
  return { date, dateMay: "keep", when, button };
}

/**
 * @param {ReturnType<typeof foresee>} outcome
 * @param {string[]} warnings
 */
async function confirmPublishing({ date, dateMay, when, button }, warnings) {
  const titles = {
    withdraw: "withdrawing",
    publish: "publishingEarly",
    keep: button === "update" ? "updating" : "ready",
  };
  byId("rd-publishing-title").textContent = t(titles[/** @type {keyof typeof titles} */ (dateMay)]);
  byId("rd-publish-when").textContent = t(when, { date });
  byId("rd-publish-confirm").textContent = t(button);
  byId("rd-warnings").replaceChildren(...warnings.map((warning) => make("li", {}, warning)));
  byId("rd-check").hidden = warnings.length === 0;
  const answer = ask(dialogById("rd-publishing"));
  // The Enter that pressed Update must not also agree to this.
  if (dateMay !== "keep") byId("rd-publish-date").focus();
  const choice = await answer;
  if (choice === "date") showDateField();
  return choice === "confirm";
}

async function publish() {
  await uploadsSettled();
  const statusShown = article.status;
  const hasMerged = await catchUp();
  if (!article.id) return showToast(t("empty"), true);
  // Each change made elsewhere deserves its own warning, so these are never accepted.
  const news = [...(article.outdated ? [t("outdated")] : []), ...(hasMerged ? [t("check.merged")] : [])];
  const found = await findWarnings();
  const outcome = foresee();
  const warnings = [...new Set([...news, ...found])];
  const isUpdate = outcome.button === "update";
  const isRoutine = isUpdate && article.status === statusShown && warnings.every((warning) => accepted.has(warning));
  if (!isRoutine && !(await confirmPublishing(outcome, warnings))) return;
  for (const warning of found) accepted.add(warning);
  await commit({ status: Status.published, dateMay: outcome.dateMay });
  if (article.status === Status.scheduled) {
    return showToast(t(outcome.dateMay === "withdraw" ? "done.withdrawn" : "done.scheduled"));
  }
  showToast(t(isUpdate ? "done.updated" : "done.published"));
  byId("rd-toast").firstElementChild?.append(make("a", { class: "link", href: article.url }, t("done.view")));
}

async function retract() {
  await withdraw("retract");
  showToast(t("done.retracted"));
  // This makes any edits that waited for Update the draft's own.
  await trySave(true);
}

async function trash() {
  await trySave();
  const action = link(`/admin/article/${article.id}/del?shownStatus=${article.status}`);
  await withdraw("del");
  // Repeating it as the list's own form leads to the list, with an undo.
  const repeat = /** @type {HTMLFormElement} */ (make("form", { method: "post", action, hidden: "" }));
  document.body.append(repeat);
  repeat.submit();
}

async function discard() {
  await discardEdits();
  showToast(t("done.discarded"));
}

/** @param {import("./api.js").Standing} stored */
const isOut = (stored) => [Status.published, Status.scheduled].includes(stored.status) && !stored.draftVersion;

/** @type {Record<string, [string, () => Promise<unknown>, import("./status.js").Setback["isDone"]]>} */
const actions = {
  "rd-publish": ["publish", publish, isOut],
  "rd-update": ["update", publish, isOut],
  "rd-retract": ["retract", retract, ({ status }) => status === Status.draft],
  "rd-trash": ["trash", trash, ({ status }) => status === Status.trashed],
  "rd-discard": ["discard", discard, ({ draftVersion }) => !draftVersion],
};

// The browser's own check is silent about a field that is out of sight.
form.noValidate = true;

form.addEventListener("submit", (event) => {
  const button = event.submitter ?? byId("rd-save");
  if (["rd-publish", "rd-update", "rd-preview"].includes(button.id) && !checkDate()) {
    event.preventDefault();
    return takeStock();
  }
  if (button.id === "rd-preview") {
    // The browser opens the preview itself, in a tab from which no failure is heard.
    return article.id ? attempt(button, "preview", fetchStored) : trySave();
  }
  event.preventDefault();
  if (!actions[button.id]) return trySave(true);
  byId("rd-drawer").hidePopover();
  return attempt(button, ...actions[button.id]);
});
