// Saves what is written: in the browser at once, and on the server at each pause. Requests go one at a time.

import { ApiError, Code, call } from "./api.js";
import { abandonedCopy, dropCopy, keepCopy, randomId } from "./backup.js";
import { config } from "./config.js";
import { field, fieldsOf, readFields, same, textOf, writeFields } from "./fields.js";
import { showSaveState, showStanding } from "./status.js";

/**
 * @typedef {import("./api.js").Article} Article
 * @typedef {import("./fields.js").Fields} Fields
 */

const COPY_MILLISECONDS = 250;
const PAUSE_MILLISECONDS = 1200;
const LONGEST_WAIT_MILLISECONDS = 5000;
const RETRY_MILLISECONDS = 3000;

export let article = config.article;
/** What the sanitizer has reported taking out since the last publication. */
export const removed = new Set();

let requestId = config.requestId || randomId();
/** @type {Fields | null} the form as it was when last saved */
let saved = config.isRefused ? null : readFields();
/** @type {import("./fields.js").Text | null} the server's own spelling of that text */
let storedText = saved && textOf(saved);
/** @type {Partial<Fields> | null} */
let unconfirmed = null;
/** @type {ApiError | null} */
let failure = null;
let hasCopy = true;
let copyTimer = 0;
let saveTimer = 0;
let deadline = Infinity;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export const isUnsaved = () => unconfirmed !== null || !same(readFields(), saved);

/** @param {Partial<Fields>} fields */
const isBlank = (fields) => !fields.title?.trim() && !fields.content?.trim();

/** @param {unknown} error */
const isRefusal = (error) => error instanceof ApiError && error.status === 400;

/** Brings the browser's copy and the visible state up to date. */
export function takeStock() {
  clearTimeout(copyTimer);
  copyTimer = 0;
  const fields = readFields();
  if ((!unconfirmed && same(fields, saved)) || (!article.id && isBlank(fields))) {
    dropCopy();
    if (failure?.code !== Code.stale) failure = null;
    showSaveState(article.id ? "saved" : "new", failure, true);
    return;
  }
  const { id, version, draftVersion } = article;
  hasCopy = keepCopy({ id, version, draftVersion, requestId, fields, unconfirmed });
  showSaveState("saving", failure, hasCopy);
}

export function noteChange() {
  showSaveState("saving", failure, hasCopy);
  copyTimer ||= setTimeout(takeStock, COPY_MILLISECONDS);
  deadline = Math.min(deadline, Date.now() + LONGEST_WAIT_MILLISECONDS);
  saveIn(Math.min(PAUSE_MILLISECONDS, deadline - Date.now()));
}

/** @param {number} milliseconds */
function saveIn(milliseconds) {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(autosave, milliseconds);
}

/**
 * Runs a request after those before it, and resolves to whether it succeeded.
 * @param {() => Promise<void>} step
 */
function enqueue(step) {
  const outcome = queue.then(async () => {
    try {
      await step();
      failure = null;
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      failure = error;
      if (error.isPassing) saveIn(RETRY_MILLISECONDS);
      return false;
    } finally {
      takeStock();
    }
  });
  queue = outcome.catch(reportError);
  return outcome;
}

/** @param {Article} reply */
function accept(reply) {
  const { id, version, draftVersion, outdated, status, url, slug } = reply;
  article = { id, version, draftVersion, outdated, status, url };
  field("slug").placeholder = slug;
  storedText = textOf(fieldsOf(reply));
  for (const sentence of reply.removed ?? []) removed.add(sentence);
  showStanding(article);
}

/**
 * @param {string} action
 * @param {object} body
 * @returns {Promise<Article>}
 */
function post(action, body) {
  const { id, version, draftVersion } = article;
  if (!id) return call("/article/add", { ...body, requestId });
  return call(`/article/${id}/${action}`, { ...body, version, draftVersion });
}

/** @returns {Promise<Article>} */
export const fetchStored = () => call(`/article/${article.id}/draft`);

/**
 * @param {Partial<Fields>} fields
 * @param {boolean} checkpoint
 */
async function send(fields, checkpoint) {
  unconfirmed = fields;
  takeStock();
  try {
    accept(await post("autosave", { ...fields, checkpoint }));
    unconfirmed = null;
    saved = "tags" in fields ? /** @type {Fields} */ (fields) : saved && { ...saved, ...fields };
  } catch (error) {
    if (error instanceof ApiError && !error.isPassing) unconfirmed = null;
    throw error;
  }
}

/** Takes in a change made elsewhere that left the text alone, such as pinning, and reports whether it was one. */
async function mergeSettings() {
  const theirs = await fetchStored();
  const merged = fieldsOf(theirs);
  if (!saved || !same(textOf(merged), storedText)) return false;
  const before = new Map(Object.entries(saved));
  const mine = readFields();
  const edited = Object.entries(mine).filter(([name, value]) => !same(value, before.get(name)));
  writeFields({ ...merged, ...Object.fromEntries(edited), ...textOf(mine) });
  accept(theirs);
  return true;
}

/**
 * Runs a save, and once more if what stopped it can be put right without asking.
 * @param {() => Promise<void>} attempt
 */
async function persist(attempt) {
  try {
    await attempt();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === Code.missing && error.status === 404) {
      // It was destroyed meanwhile, so the text becomes a new draft.
      article = { id: 0, version: 0, draftVersion: "", outdated: false, status: 0, url: "" };
      requestId = randomId();
      saved = null;
    } else if (error.code !== Code.stale || !(await mergeSettings())) {
      throw error;
    }
    await attempt();
  }
}

/** The server may have stored a save whose reply was lost. Repeating it is harmless, and tells its version. */
async function confirmLast() {
  if (unconfirmed) await send(unconfirmed, false);
}

/** @param {boolean} checkpoint */
async function saveChanges(checkpoint) {
  await confirmLast();
  const fields = readFields();
  if (article.id ? same(fields, saved) && !checkpoint : isBlank(fields)) return;
  try {
    await send(fields, checkpoint);
  } catch (error) {
    // A refused setting must not hold the text back, nor a refused title the body.
    if (isRefusal(error) && !isBlank(fields)) {
      await send(textOf(fields), checkpoint).catch((again) => {
        if (!isRefusal(again) || !fields.content.trim()) throw again;
        return send({ content: fields.content, format: fields.format }, checkpoint);
      });
    }
    throw error;
  }
}

/** @param {boolean} [checkpoint] keeps the text that is overwritten as a revision */
export function save(checkpoint = false) {
  clearTimeout(saveTimer);
  deadline = Infinity;
  return enqueue(() => persist(() => saveChanges(checkpoint)));
}

/** Saves, unless a conflict is waiting for the author's choice. */
export function autosave() {
  if (failure?.code !== Code.stale) save();
}

/**
 * Makes the text the article's own, with a new status if one is given.
 * @param {number} [status]
 */
export const commit = (status) =>
  enqueue(() =>
    persist(async () => {
      await confirmLast();
      if (!article.id) await saveChanges(false);
      const sent = readFields();
      const reply = await post("edit", { ...sent, status });
      accept(reply);
      removed.clear();
      // Publishing fixes the date and the slug.
      const { issueTime, slug } = fieldsOf(reply);
      const now = readFields();
      writeFields({ ...now, issueTime, slug });
      saved = { ...sent, issueTime: readFields().issueTime, slug };
    }),
  );

/**
 * Shows another version, once all that it replaces is in a revision, words typed meanwhile included.
 * @param {Article} stored
 * @param {import("./fields.js").Text | null} alreadyKept
 */
async function replaceWith(stored, alreadyKept) {
  for (let kept = alreadyKept; !same(kept, textOf(readFields())); ) {
    kept = textOf(readFields());
    if (!isBlank(kept)) await call(`/article/${article.id}/revision/add`, kept);
  }
  accept(stored);
  writeFields(fieldsOf(stored));
  saved = readFields();
  unconfirmed = null;
}

export const discardEdits = () =>
  enqueue(async () => {
    await saveChanges(false);
    await replaceWith(await call(`/article/${article.id}/discard`, {}), saved && textOf(saved));
  });

/** @param {Article} theirs the version that the author was shown */
export function keepMine(theirs) {
  accept(theirs);
  saved = null;
  return save(true);
}

export const takeTheirs = () => enqueue(async () => replaceWith(await fetchStored(), null));

/** Puts back what an earlier visit left unsaved, and reports whether there was any. */
export async function recover() {
  const copy = config.isRefused ? undefined : await abandonedCopy(article.id);
  if (!copy || isUnsaved()) return false;
  if (same(copy.fields, saved)) {
    dropCopy(copy.key);
    return false;
  }
  if (copy.version !== article.version || copy.draftVersion !== article.draftVersion) storedText = null;
  article = { ...article, version: copy.version, draftVersion: copy.draftVersion };
  ({ requestId, unconfirmed } = copy);
  writeFields(copy.fields);
  takeStock();
  if (hasCopy) dropCopy(copy.key);
  save(true).then((isSaved) => isSaved && dropCopy(copy.key));
  return true;
}
