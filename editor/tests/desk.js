// A saver whose surroundings a test plays: it types into the form, moves the clock and answers each request itself.

import assert from "node:assert/strict";
import { ApiError, Code, Status } from "../src/page/protocol.js";
import { Saver } from "../src/page/saver.js";

const { setImmediate } = globalThis; // the real one, taken before the timers are mocked
const settle = () => new Promise((resolve) => setImmediate(resolve));

export const offline = new ApiError(Code.unreachable, 0, "No answer.");
export const signedOut = new ApiError(Code.signedOut, 401, "Sign in.");
export const stale = new ApiError(Code.stale, 409, "Stale.");
export const missing = new ApiError(Code.missing, 404, "Missing.");
export const refused = new ApiError(Code.invalid, 400, "Too long.");

/** The saver knows nothing of `mood` and `quiet`, and must carry them all the same. */
export const RAIN = {
  content: "<p>Rain</p>",
  format: "html",
  title: "Rain",
  slug: "",
  mood: "",
  quiet: false,
  issueTime: "",
  tags: [],
};

const OPENED = { id: 7, version: 1, draftVersion: "", outdated: false, status: Status.draft, url: "/article/7" };

/** An article as the API sends it. */
export const stored = (changes = {}) => ({ ...OPENED, ...RAIN, customSlug: false, source: "", ...changes });

/** @param {import("node:test").TestContext} t */
export function openDesk(t, { article = {}, fields = {}, isRefused = false } = {}) {
  t.mock.timers.enable();
  const pending = [];
  let ids = 0;
  const desk = {
    form: { ...RAIN, ...fields },
    copy: null,
    isStorageFull: false,
    dropped: [],
    state: null,
    merges: 0,

    type(changes) {
      desk.form = { ...desk.form, ...changes };
      desk.saver.noteChange();
    },
    async wait(milliseconds) {
      t.mock.timers.tick(milliseconds);
      await settle();
    },
    /** The one request under way, which must be to the path. */
    async request(path) {
      await settle();
      assert.deepEqual(
        pending.map((request) => request.path),
        [path],
      );
      return pending.pop();
    },
    /** Answers that request with an article or an error, and returns its body. */
    async answer(path, reply) {
      const request = await desk.request(path);
      await request.answer(reply);
      return request.body;
    },
    async assertQuiet() {
      await settle();
      assert.deepEqual(pending, []);
    },
  };
  const surroundings = {
    readFields: () => structuredClone(desk.form),
    writeFields: (given) => Object.assign(desk.form, given),
    call: (path, body) =>
      new Promise((resolve, reject) => {
        const answer = (reply) => {
          (reply instanceof Error ? reject : resolve)(reply);
          return settle();
        };
        pending.push({ path, body, answer });
      }),
    keepCopy(copy) {
      if (!desk.isStorageFull) desk.copy = structuredClone(copy);
      return !desk.isStorageFull;
    },
    dropCopy(key) {
      if (key) desk.dropped.push(key);
      else desk.copy = null;
    },
    randomId: () => `random-${++ids}`,
    showSaveState: (progress, failure, hasCopy) => Object.assign(desk, { state: { progress, failure, hasCopy } }),
    showStatus: (shownStatus) => Object.assign(desk, { shownStatus }),
    showMerged: () => desk.merges++,
  };
  desk.saver = new Saver({ article: { ...OPENED, ...article }, requestId: "", isRefused }, surroundings);
  return desk;
}
