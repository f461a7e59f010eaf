// Decides how what is written is saved: in the browser at once, and on the server at each pause. Requests go one at a
// time. It reaches the page, the network and the browser's storage only through its Surroundings; see saving.js.

import { differing, fingerprints, pick, same, sortChanges } from "./merge.js";
import { ApiError, Code, fieldsOf, Status } from "./protocol.js";

/**
 * @typedef {import("./protocol.js").Article} Article
 * @typedef {import("./protocol.js").Fields} Fields
 * @typedef {import("./protocol.js").ArticleStatus} ArticleStatus
 *
 * @typedef {object} Copy the unsaved work that the browser keeps
 * @property {number} id 0 until the article has been created
 * @property {number} version
 * @property {string} draftVersion
 * @property {string} requestId
 * @property {Fields} fields
 * @property {string[]} [edited] those of them that were not saved; any, if this is absent
 * @property {import("./merge.js").Fingerprints} [base] the stored version that they were edited from
 * @property {Partial<Fields> | null} unconfirmed a save that was sent and not answered
 *
 * @typedef {object} Surroundings
 * @property {() => Fields} readFields
 * @property {(fields: Partial<Fields>) => void} writeFields
 * @property {(path: string, body?: object) => Promise<Article>} call
 * @property {(copy: Copy) => boolean} keepCopy reports whether it could
 * @property {(key?: string) => void} dropCopy this editor's own, unless another is named
 * @property {() => string} randomId
 * @property {(progress: "new" | "saving" | "saved", failure: ApiError | null, hasCopy: boolean) => void} showSaveState
 * @property {(article: ArticleStatus, slug?: string) => void} showStatus
 * @property {() => void} showMerged
 */

const COPY_MILLISECONDS = 250;
const PAUSE_MILLISECONDS = 1200;
const LONGEST_WAIT_MILLISECONDS = 5000;
const RETRY_MILLISECONDS = 3000;

/** @param {Partial<Fields>} fields */
const isBlank = (fields) => !fields.title?.trim() && !fields.content?.trim();

/** @param {unknown} error */
const isRefusal = (error) => error instanceof ApiError && error.status === 400;

export class Saver {
  #page;
  #requestId;
  /** @type {Fields | null} the form as it was when last saved */
  #saved;
  /** The stored version that the form builds on, in the server's own spelling. */
  #base;
  /** @type {Partial<Fields> | null} */
  #unconfirmed = null;
  /** @type {ApiError | null} */
  #failure = null;
  #hasCopy = true;
  /** A change of status got no answer, and may have been made. */
  #isInDoubt = false;
  #copyTimer = 0;
  #saveTimer = 0;
  #longestWaitTimer = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {{article: ArticleStatus, requestId: string, isRefused: boolean}} opened
   * @param {Surroundings} page
   */
  constructor({ article, requestId, isRefused }, page) {
    this.article = article;
    this.#page = page;
    this.#requestId = requestId || page.randomId();
    this.#saved = isRefused ? null : page.readFields();
    this.#base = this.#saved ? fingerprints(this.#saved) : {};
  }

  get isUnsaved() {
    return this.#unconfirmed !== null || !same(this.#page.readFields(), this.#saved);
  }

  /** Brings the browser's copy and the visible state up to date. */
  takeStock() {
    clearTimeout(this.#copyTimer);
    this.#copyTimer = 0;
    const fields = this.#page.readFields();
    const { id, version, draftVersion } = this.article;
    if ((!this.#unconfirmed && same(fields, this.#saved)) || (!id && isBlank(fields))) {
      this.#page.dropCopy();
      this.#failure = null;
      this.#page.showSaveState(id ? "saved" : "new", null, true);
      return;
    }
    const work = { fields, edited: differing(fields, this.#saved), base: this.#base, unconfirmed: this.#unconfirmed };
    this.#hasCopy = this.#page.keepCopy({ id, version, draftVersion, requestId: this.#requestId, ...work });
    this.#page.showSaveState("saving", this.#failure, this.#hasCopy);
  }

  noteChange() {
    this.#page.showSaveState("saving", this.#failure, this.#hasCopy);
    this.#copyTimer ||= setTimeout(() => this.takeStock(), COPY_MILLISECONDS);
    this.#longestWaitTimer ||= setTimeout(() => this.autosave(), LONGEST_WAIT_MILLISECONDS);
    this.#saveIn(PAUSE_MILLISECONDS);
  }

  /** @param {boolean} [checkpoint] keeps the version that is overwritten as a revision */
  save(checkpoint = false) {
    clearTimeout(this.#saveTimer);
    clearTimeout(this.#longestWaitTimer);
    this.#longestWaitTimer = 0;
    return this.#enqueue(() => this.#persist(() => this.#saveChanges(checkpoint)));
  }

  /**
   * Saves, and resolves to whether it did. The save state tells the author why not.
   * @param {boolean} [checkpoint]
   */
  trySave(checkpoint) {
    return this.save(checkpoint).then(
      () => true,
      () => false,
    );
  }

  /** Saves, unless a conflict is waiting for the author's choice. */
  autosave() {
    if (this.#failure?.code !== Code.stale) this.trySave();
  }

  /** Saves, learns how the article stands, and reports whether changes made elsewhere came in. */
  async catchUp() {
    const before = this.#page.readFields();
    await this.save();
    const learn = () => (this.article.id ? this.#merge() : this.#saveChanges(false));
    if (this.article.id) await this.#enqueue(() => this.#persist(learn));
    return !same(before, this.#page.readFields());
  }

  /**
   * Makes the form the article's own. It merges nothing, since readers would get what the author has not seen.
   * @param {{status?: number, dateMay: string}} decision
   */
  commit(decision) {
    return this.#enqueue(async () => {
      await this.#confirmLast();
      const sent = this.#page.readFields();
      const reply = await this.#changeStatus(this.#post("edit", { ...sent, ...decision }));
      // Publishing fixes the date and the slug.
      const edited = differing(this.#page.readFields(), sent);
      const fixed = ["issueTime", "slug"].filter((part) => !edited.includes(part));
      this.#saved = sent;
      this.#rebase(reply, fixed);
    });
  }

  /**
   * Takes the article from its readers, whatever may be wrong with the form.
   * @param {(id: number) => Promise<unknown>} request
   * @param {number} status that the request gives the article
   */
  withdraw(request, status) {
    return this.#enqueue(async () => {
      await this.#changeStatus(request(this.article.id));
      // The versions stay, so that the next save merges whatever else has changed.
      this.article = { ...this.article, status };
      this.#page.showStatus(this.article);
    });
  }

  discardEdits() {
    return this.#enqueue(async () => {
      await this.#persist(() => this.#saveChanges(false));
      const live = await this.#changeStatus(this.#page.call(`/article/${this.article.id}/discard`, {}));
      await this.#keepAsRevision(this.#saved);
      this.#rebase(live, differing(this.#page.readFields(), null));
    });
  }

  fetchStored() {
    return this.#page.call(`/article/${this.article.id}/draft`);
  }

  /** @param {Article} theirs */
  compareWith(theirs) {
    const mine = this.#page.readFields();
    const edited = differing(mine, this.#saved);
    return sortChanges({ mine, edited, base: this.#base, theirs: fieldsOf(theirs, mine) });
  }

  /**
   * Merges a version that the author was shown. Whichever side gives way is kept as a revision.
   * @param {Article} theirs
   * @param {boolean} prefersTheirs where both changed one part
   */
  async resolveConflict(theirs, prefersTheirs) {
    await this.#enqueue(async () => {
      if (prefersTheirs) await this.#keepAsRevision(null);
      const { incoming, contested } = this.compareWith(theirs);
      this.#rebase(theirs, prefersTheirs ? [...incoming, ...contested] : incoming);
    });
    await this.save(true);
  }

  /**
   * Goes on from where an earlier visit stopped. The next save merges what has been stored since.
   * @param {Copy & {key: string}} copy
   */
  resume(copy) {
    const edited = copy.edited ?? differing(copy.fields, this.#saved);
    if (copy.version !== this.article.version || copy.draftVersion !== this.article.draftVersion) {
      for (const part of edited) this.#base[part] = copy.base?.[part];
    }
    this.article = { ...this.article, version: copy.version, draftVersion: copy.draftVersion };
    this.#requestId = copy.requestId;
    this.#unconfirmed = copy.unconfirmed;
    this.#page.writeFields(pick(copy.fields, edited));
    this.takeStock();
    if (this.#hasCopy) this.#page.dropCopy(copy.key);
    this.trySave(true).then((isSaved) => isSaved && this.#page.dropCopy(copy.key));
  }

  /** @param {number} milliseconds */
  #saveIn(milliseconds) {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(() => this.autosave(), milliseconds);
  }

  /**
   * Runs a request after those before it. A failure is the caller's to report, unless it leaves something unsaved.
   * @param {() => Promise<void>} step
   */
  #enqueue(step) {
    const outcome = this.#queue.then(async () => {
      try {
        await step();
        this.#failure = null;
      } catch (error) {
        if (error instanceof ApiError) this.#failure = error;
        if (this.#failure?.isPassing) this.#saveIn(RETRY_MILLISECONDS);
        throw error;
      } finally {
        this.takeStock();
      }
    });
    this.#queue = outcome.catch((error) => error instanceof ApiError || reportError(error));
    return outcome;
  }

  /**
   * Runs a save, and once more if what stopped it can be put right without asking.
   * @param {() => Promise<void>} attempt
   */
  async #persist(attempt) {
    try {
      await attempt();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === Code.missing && error.status === 404) {
        // It was destroyed meanwhile, so the text becomes a new draft.
        this.article = { id: 0, version: 0, draftVersion: "", outdated: false, status: Status.draft, url: "" };
        this.#requestId = this.#page.randomId();
        this.#saved = null;
      } else if (error.code === Code.stale) {
        await this.#merge();
      } else {
        throw error;
      }
      await attempt();
    }
  }

  /** @param {boolean} checkpoint */
  async #saveChanges(checkpoint) {
    await this.#confirmLast();
    if (this.#isInDoubt && this.article.id) await this.#merge();
    const fields = this.#page.readFields();
    if (this.article.id ? same(fields, this.#saved) && !checkpoint : isBlank(fields)) return;
    try {
      await this.#send(fields, checkpoint);
    } catch (error) {
      // A refused setting must not hold the text back, nor a refused title the body.
      if (isRefusal(error) && !isBlank(fields)) {
        const { title, content, format } = fields;
        await this.#send({ title, content, format }, checkpoint).catch((again) => {
          if (!isRefusal(again) || !content.trim()) throw again;
          return this.#send({ content, format }, checkpoint);
        });
      }
      throw error;
    }
  }

  /** The server may have stored a save whose reply was lost. Repeating it is harmless, and tells its version. */
  async #confirmLast() {
    if (this.#unconfirmed) await this.#send(this.#unconfirmed, false);
  }

  /**
   * @param {Partial<Fields>} fields
   * @param {boolean} checkpoint
   */
  async #send(fields, checkpoint) {
    this.#unconfirmed = fields;
    this.takeStock();
    try {
      this.#accept(await this.#post("autosave", { ...fields, checkpoint }));
      this.#unconfirmed = null;
      const isWhole = "tags" in fields;
      if (isWhole || this.#saved) this.#saved = /** @type {Fields} */ ({ ...this.#saved, ...fields });
    } catch (error) {
      if (error instanceof ApiError && !error.isPassing) this.#unconfirmed = null;
      throw error;
    }
  }

  /**
   * @param {string} action
   * @param {object} body
   */
  #post(action, body) {
    const { id, version, draftVersion } = this.article;
    if (!id) return this.#page.call("/article/add", { ...body, requestId: this.#requestId });
    return this.#page.call(`/article/${id}/${action}`, { ...body, version, draftVersion });
  }

  /** @param {Article} reply */
  #accept(reply) {
    const { id, version, draftVersion, outdated, status, url, liveIssueTime, slug } = reply;
    this.article = { id, version, draftVersion, outdated, status, url, liveIssueTime };
    this.#base = fingerprints(fieldsOf(reply, this.#page.readFields()));
    this.#page.showStatus(this.article, slug);
  }

  /** Takes in what was changed elsewhere. It fails if both changed one part. */
  async #merge() {
    const theirs = await this.fetchStored();
    this.#isInDoubt = false;
    const { incoming, contested } = this.compareWith(theirs);
    if (contested.length > 0) throw new ApiError(Code.stale, 409, `changed elsewhere too: ${contested}`);
    this.#rebase(theirs, incoming);
    if (incoming.length > 0) this.#page.showMerged();
  }

  /**
   * Builds on a version that was stored elsewhere, and shows the given parts of it.
   * @param {Article} theirs
   * @param {string[]} taken
   */
  #rebase(theirs, taken) {
    const mine = this.#page.readFields();
    const stored = fieldsOf(theirs, mine);
    const unsaved = differing(mine, this.#saved).filter((part) => !taken.includes(part));
    this.#page.writeFields(pick(stored, taken));
    this.#saved = /** @type {Fields} */ ({ ...this.#page.readFields(), ...pick(stored, unsaved) });
    this.#unconfirmed = null;
    this.#accept(theirs);
  }

  /**
   * Awaits a request that changes what readers see. If no answer comes, the next save finds out what became of it.
   * @template T
   * @param {Promise<T>} request
   */
  #changeStatus(request) {
    return request.catch((error) => {
      this.#isInDoubt ||= error instanceof ApiError && error.isPassing;
      throw error;
    });
  }

  /**
   * Keeps the form as a revision, words typed meanwhile included.
   * @param {Fields | null} alreadyKept
   */
  async #keepAsRevision(alreadyKept) {
    for (let kept = alreadyKept; !same(kept, this.#page.readFields()); ) {
      kept = this.#page.readFields();
      if (!isBlank(kept)) await this.#page.call(`/article/${this.article.id}/revision/add`, kept);
    }
  }
}
