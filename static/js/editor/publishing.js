// The buttons that change what readers see: publish, update, retract, trash and discard.

import { showToast } from "../page.js";
import { call, Status } from "./api.js";
import { blogTime, config, form, link, t } from "./config.js";
import { ask, byId, dialogById, make } from "./dom.js";
import { field, readFields } from "./fields.js";
import { article, commit, discardEdits, fetchStored, removed, save } from "./saver.js";
import { uploadsSettled } from "./upload.js";

const drawer = byId("rd-drawer");
const dateFormat = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "long",
  timeStyle: "short",
  timeZone: "UTC",
});

/** Warnings that the author has already chosen to live with. */
const accepted = new Set();
let isBusy = false;

/** @returns {Promise<string[]>} */
async function findWarnings() {
  const { content, format, cover } = readFields();
  // The check only advises, so its failure does not stand in the way.
  const [found, stored] = await Promise.all([
    call("/article/check", { content, format, cover }).catch(() => null),
    fetchStored().catch(() => null),
  ]);
  const outdated = stored?.outdated ? [t("outdated")] : [];
  return [...new Set([...outdated, ...(found?.warnings ?? []), ...removed])];
}

/**
 * @param {string[]} warnings
 * @param {boolean} isUpdate
 */
async function confirmPublishing(warnings, isUpdate) {
  const time = field("issueTime").value;
  const isFuture = time > blogTime();
  const when = { date: time && dateFormat.format(new Date(`${time}Z`)), zone: config.zone };
  byId("rd-publish-when").textContent = t(isFuture ? "when.later" : time ? "when.dated" : "when.now", when);
  byId("rd-publish-confirm").textContent = t(isUpdate ? "update" : isFuture ? "schedule" : "publishNow");
  byId("rd-warnings").replaceChildren(...warnings.map((warning) => make("li", {}, warning)));
  byId("rd-check").hidden = warnings.length === 0;
  const choice = await ask(dialogById("rd-publishing"));
  if (choice === "date") {
    drawer.showPopover();
    field("issueTime").focus();
  }
  return choice === "confirm";
}

/** @param {boolean} isUpdate */
async function publish(isUpdate) {
  await uploadsSettled();
  if (!(await save())) return;
  if (!article.id) return showToast(t("empty"), true);
  const warnings = await findWarnings();
  const needsAsking = !isUpdate || warnings.some((warning) => !accepted.has(warning));
  if (needsAsking && !(await confirmPublishing(warnings, isUpdate))) return;
  for (const warning of warnings) accepted.add(warning);
  // Each change made elsewhere deserves its own warning.
  accepted.delete(t("outdated"));
  if (!(await commit(isUpdate ? undefined : Status.published))) return;
  if (article.status === Status.scheduled) return showToast(t("done.scheduled"));
  showToast(t(isUpdate ? "done.updated" : "done.published"));
  byId("rd-toast").firstElementChild?.append(make("a", { class: "link", href: article.url }, t("done.view")));
}

/** @type {Record<string, () => Promise<unknown>>} */
const actions = {
  "rd-save": () => save(true),
  "rd-publish": () => publish(false),
  "rd-update": () => publish(true),
  "rd-retract": async () => (await commit(Status.draft)) && showToast(t("done.retracted")),
  "rd-discard": async () => (await discardEdits()) && showToast(t("done.discarded")),
  "rd-trash": async () => (await commit(Status.trashed)) && location.assign(link("/admin/article/list")),
};

form.addEventListener("submit", async (event) => {
  const id = event.submitter?.id ?? "rd-save";
  const action = actions[id];
  if (!action) return;
  event.preventDefault();
  if (isBusy) return;
  if (id !== "rd-save") drawer.hidePopover();
  isBusy = true;
  event.submitter?.setAttribute("aria-busy", "true");
  try {
    await action();
  } finally {
    isBusy = false;
    event.submitter?.removeAttribute("aria-busy");
  }
});
