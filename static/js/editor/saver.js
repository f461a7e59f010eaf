// Saves what is written: in the browser at once, and on the server at each pause. Requests go one at a time.

import { showToast } from "../page.js";
import { ApiError, Code, call } from "./api.js";
import { dropCopy, keepCopy, randomId } from "./backup.js";
import { config, t } from "./config.js";
import { field, fieldsOf, readFields, same, textOf, writeFields } from "./fields.js";
import { differing, fingerprints, pick, sortChanges } from "./merge.js";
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

let requestId = config.requestId || randomId();
/** @type {Fields | null} the form as it was when last saved */
let saved = config.isRefused ? null : readFields();
/** The stored version that the form builds on, in the server's own spelling. */
let base = saved ? fingerprints(saved) : {};
/** @type {Partial<Fields> | null} */
let unconfirmed = null;
/** @type {ApiError | null} */
let failure = null;
let hasCopy = true;
/** A change of status got no answer, and may have been made. */
let isInDoubt = false;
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
    failure = null;
    showSaveState(article.id ? "saved" : "new", failure, true);
    return;
  }
  const { id, version, draftVersion } = article;
  const edited = differing(fields, saved);
  hasCopy = keepCopy({ id, version, draftVersion, requestId, fields, edited, base, unconfirmed });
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
 * Runs a request after those before it. A failure is the caller's to report, unless it leaves something unsaved.
 * @template T
 * @param {() => Promise<T>} step
 */
function enqueue(step) {
  const outcome = queue.then(async () => {
    try {
      const result = await step();
      failure = null;
      return result;
    } catch (error) {
      if (error instanceof ApiError) failure = error;
      if (failure?.isPassing) saveIn(RETRY_MILLISECONDS);
      throw error;
    } finally {
      takeStock();
    }
  });
  queue = outcome.catch((error) => error instanceof ApiError || reportError(error));
  return outcome;
}

/** @param {Article} reply */
function accept(reply) {
  const { id, version, draftVersion, outdated, status, url, liveIssueTime, slug } = reply;
  article = { id, version, draftVersion, outdated, status, url, liveIssueTime };
  field("slug").placeholder = slug;
  base = fingerprints(fieldsOf(reply));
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

/** @param {Article} theirs */
export function compareWith(theirs) {
  const mine = readFields();
  return sortChanges({ mine, edited: differing(mine, saved), base, theirs: fieldsOf(theirs) });
}

/**
 * Builds on a version that was stored elsewhere, and shows the given parts of it.
 * @param {Article} theirs
 * @param {import("./merge.js").Part[]} taken
 */
function rebase(theirs, taken) {
  const stored = fieldsOf(theirs);
  const unsaved = differing(readFields(), saved).filter((part) => !taken.includes(part));
  writeFields(pick(stored, taken));
  saved = { ...readFields(), ...pick(stored, unsaved) };
  unconfirmed = null;
  accept(theirs);
}

/** Takes in what was changed elsewhere, and reports whether there was any. It fails if both changed one part. */
async function merge() {
  const theirs = await fetchStored();
  isInDoubt = false;
  const { incoming, contested } = compareWith(theirs);
  if (contested.length > 0) throw new ApiError(Code.stale, 409, t("trouble.conflict"));
  rebase(theirs, incoming);
  if (incoming.length > 0) showToast(t("merged"));
  return incoming.length > 0;
}

/**
 * Runs a save, and once more if what stopped it can be put right without asking.
 * @template T
 * @param {() => Promise<T>} attempt
 */
async function persist(attempt) {
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === Code.missing && error.status === 404) {
      // It was destroyed meanwhile, so the text becomes a new draft.
      article = { id: 0, version: 0, draftVersion: "", outdated: false, status: 0, url: "" };
      requestId = randomId();
      saved = null;
    } else if (error.code === Code.stale) {
      await merge();
    } else {
      throw error;
    }
    return attempt();
  }
}

/** The server may have stored a save whose reply was lost. Repeating it is harmless, and tells its version. */
async function confirmLast() {
  if (unconfirmed) await send(unconfirmed, false);
}

/** @param {boolean} checkpoint */
async function saveChanges(checkpoint) {
  await confirmLast();
  if (isInDoubt && article.id) await merge();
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

/** @param {boolean} [checkpoint] keeps the version that is overwritten as a revision */
export function save(checkpoint = false) {
  clearTimeout(saveTimer);
  deadline = Infinity;
  return enqueue(() => persist(() => saveChanges(checkpoint)));
}

/**
 * Saves, and resolves to whether it did. The save state tells the author why not.
 * @param {boolean} [checkpoint]
 */
export const trySave = (checkpoint) =>
  save(checkpoint).then(
    () => true,
    () => false,
  );

/** Saves, unless a conflict is waiting for the author's choice. */
export function autosave() {
  if (failure?.code !== Code.stale) trySave();
}

/** Saves, learns how the article stands, and reports whether changes made elsewhere came in. */
export async function catchUp() {
  const before = readFields();
  await save();
  if (article.id) await enqueue(() => persist(() => (article.id ? merge() : saveChanges(false).then(() => false))));
  return !same(before, readFields());
}

/**
 * Sends a request that changes what readers see. If no answer comes, the next save finds out what became of it.
 * @param {() => Promise<Article>} request
 */
const changeStanding = (request) =>
  request().catch((error) => {
    isInDoubt ||= error instanceof ApiError && error.isPassing;
    throw error;
  });

/**
 * Makes the form the article's own. It merges nothing, since readers would get what the author has not seen.
 * @param {{status?: number, dateMay: string}} decision
 */
export const commit = (decision) =>
  enqueue(async () => {
    await confirmLast();
    const sent = readFields();
    const reply = await changeStanding(() => post("edit", { ...sent, ...decision }));
    // Publishing fixes the date and the slug.
    const edited = differing(readFields(), sent);
    saved = sent;
    rebase(
      reply,
      /** @type {const} */ (["issueTime", "slug"]).filter((part) => !edited.includes(part)),
    );
  });

/**
 * Takes the article from its readers, whatever may be wrong with the form.
 * @param {"retract" | "del"} action
 */
export const withdraw = (action) =>
  enqueue(async () => {
    const { status } = await changeStanding(() => call(`/article/${article.id}/${action}`, {}));
    // The versions stay, so that the next save merges whatever else has changed.
    article = { ...article, status };
    showStanding(article);
  });

/**
 * Keeps the form as a revision, words typed meanwhile included.
 * @param {Fields | null} alreadyKept
 */
async function keepAsRevision(alreadyKept) {
  for (let kept = alreadyKept; !same(kept, readFields()); ) {
    kept = readFields();
    if (!isBlank(kept)) await call(`/article/${article.id}/revision/add`, kept);
  }
}

export const discardEdits = () =>
  enqueue(async () => {
    await persist(() => saveChanges(false));
    /** @type {Article} */
    const live = await changeStanding(() => call(`/article/${article.id}/discard`, {}));
    await keepAsRevision(saved);
    rebase(live, differing(readFields(), null));
  });

/**
 * Merges a version that the author was shown. Whichever side gives way is kept as a revision.
 * @param {Article} theirs
 * @param {boolean} prefersTheirs where both changed one part
 */
export async function resolveConflict(theirs, prefersTheirs) {
  await enqueue(async () => {
    if (prefersTheirs) await keepAsRevision(null);
    const { incoming, contested } = compareWith(theirs);
    rebase(theirs, prefersTheirs ? [...incoming, ...contested] : incoming);
  });
  await save(true);
}

/**
 * Goes on from where an earlier visit stopped. The next save merges what has been stored since.
 * @param {import("./backup.js").Copy & {key: string}} copy
 */
export function resume(copy) {
  const edited = copy.edited ?? differing(copy.fields, saved);
  if (copy.version !== article.version || copy.draftVersion !== article.draftVersion) {
    for (const part of edited) base[part] = copy.base?.[part];
  }
  article = { ...article, version: copy.version, draftVersion: copy.draftVersion };
  ({ requestId, unconfirmed } = copy);
  writeFields(pick(copy.fields, edited));
  takeStock();
  if (hasCopy) dropCopy(copy.key);
  trySave(true).then((isSaved) => isSaved && dropCopy(copy.key));
}
