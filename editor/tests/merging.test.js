// What the editor does with changes made elsewhere, with an earlier visit's copy, and around publishing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fingerprints } from "../src/page/merge.js";
import { Status } from "../src/page/protocol.js";
import { offline, openDesk, RAIN, stale, stored } from "./desk.js";

const AUTOSAVE = "/article/7/autosave";
const STORED = "/article/7/draft";
const REVISION = "/article/7/revision/add";

/** Types, and has the save meet a version that was changed elsewhere. */
async function collide(desk, mine, changes) {
  const theirs = stored({ version: 2, ...changes });
  desk.type(mine);
  await desk.wait(1200);
  await desk.answer(AUTOSAVE, stale);
  await desk.answer(STORED, theirs);
  return theirs;
}

test("changes to different fields are merged without asking", async (t) => {
  const desk = openDesk(t);
  await collide(desk, { title: "Snow" }, { mood: "calm", quiet: true, tags: ["sky"] });
  const { title, mood, quiet, tags, version } = await desk.answer(AUTOSAVE, stored());
  assert.deepEqual([title, mood, quiet, tags, version, desk.merges], ["Snow", "calm", true, ["sky"], 2, 1]);
});

test("the same change made twice is no conflict, and no news", async (t) => {
  const desk = openDesk(t);
  await collide(desk, { title: "Snow" }, { title: "Snow" });
  assert.deepEqual([desk.state.progress, desk.merges], ["saved", 0]);
});

test("the server's own spelling of a saved text is not taken for a change made elsewhere", async (t) => {
  const desk = openDesk(t);
  desk.type({ content: "<b>Snow" });
  await desk.wait(1200);
  await desk.answer(AUTOSAVE, stored({ content: "<b>Snow</b>" }));
  await collide(desk, { content: "<b>Snow falls" }, { content: "<b>Snow</b>" });
  assert.equal((await desk.answer(AUTOSAVE, stored())).content, "<b>Snow falls");
});

test("a text comes in with its format, and a slug only if the author chose it", async (t) => {
  const desk = openDesk(t);
  await collide(desk, { title: "Snow" }, { format: "markdown", source: "*Hail*", slug: "rain" });
  assert.deepEqual([desk.form.content, desk.form.format, desk.form.slug], ["*Hail*", "markdown", ""]);
});

test("a field changed on both sides stops autosave, and the browser's copy goes on", async (t) => {
  const desk = openDesk(t);
  await collide(desk, { mood: "mine" }, { mood: "theirs", title: "Hail" });
  assert.deepEqual([desk.state.failure.code, desk.form.title], [stale.code, "Rain"]);
  desk.type({ mood: "mine still" });
  await desk.wait(60_000);
  await desk.assertQuiet();
  assert.equal(desk.copy.fields.mood, "mine still");
});

test("keeping mine takes their other changes, and makes theirs a revision", async (t) => {
  const desk = openDesk(t);
  desk.saver.resolveConflict(await collide(desk, { mood: "mine" }, { mood: "theirs", title: "Hail" }), false);
  const { mood, title, version, checkpoint } = await desk.answer(AUTOSAVE, stored());
  assert.deepEqual([mood, title, version, checkpoint], ["mine", "Hail", 2, true]);
});

test("taking theirs first makes mine a revision, with words typed meanwhile", async (t) => {
  const desk = openDesk(t);
  desk.saver.resolveConflict(await collide(desk, { mood: "mine", quiet: true }, { mood: "theirs" }), true);
  const first = await desk.request(REVISION);
  desk.type({ mood: "mine still" });
  await first.answer(null);
  assert.equal((await desk.answer(REVISION, null)).mood, "mine still");
  const { mood, quiet } = await desk.answer(AUTOSAVE, stored());
  assert.deepEqual([mood, quiet], ["theirs", true]);
});

test("catching up reports changes that came in", async (t) => {
  const desk = openDesk(t);
  for (const isNews of [true, false]) {
    const outcome = desk.saver.catchUp();
    await desk.answer(STORED, stored({ title: "Hail", version: 2 }));
    assert.equal(await outcome, isNews);
  }
});

test("publishing never merges what the author has not seen", async (t) => {
  const desk = openDesk(t);
  const failed = assert.rejects(desk.saver.commit({ status: Status.published, dateMay: "keep" }), stale);
  await desk.answer("/article/7/edit", stale);
  await desk.assertQuiet();
  await failed;
});

test("publishing takes the date that the server fixed, and leaves what was typed meanwhile", async (t) => {
  const desk = openDesk(t);
  desk.saver.commit({ status: Status.published, dateMay: "keep" });
  const request = await desk.request("/article/7/edit");
  assert.deepEqual([request.body.status, request.body.dateMay], [Status.published, "keep"]);
  desk.type({ slug: "typed" });
  await request.answer(stored({ status: Status.published, issueTime: "2030-01-02T03:04:05Z" }));
  assert.deepEqual([desk.form.issueTime, desk.copy.edited], ["2030-01-02T03:04:05.000Z", ["slug"]]);
});

test("after a publication that got no answer, the editor finds out what became of it", async (t) => {
  const desk = openDesk(t);
  desk.saver.commit({ status: Status.published, dateMay: "keep" }).catch(() => {});
  await desk.answer("/article/7/edit", offline);
  await desk.wait(3000);
  await desk.answer(STORED, stored({ status: Status.published, version: 2 }));
  assert.equal(desk.shownStatus.status, Status.published);
  desk.saver.autosave();
  await desk.assertQuiet();
});

test("withdrawing changes the status and leaves the versions", async (t) => {
  const desk = openDesk(t, { article: { status: Status.published } });
  await desk.saver.withdraw(async () => stored({ version: 9 }), Status.trashed);
  assert.deepEqual([desk.shownStatus.status, desk.shownStatus.version], [Status.trashed, 1]);
});

test("discarding saves the edits first, so that they become a revision, and shows the live article", async (t) => {
  const desk = openDesk(t, { article: { status: Status.published } });
  desk.type({ title: "Snow", quiet: true });
  desk.saver.discardEdits();
  await desk.answer(AUTOSAVE, stored({ title: "Snow", quiet: true, draftVersion: "d1" }));
  await desk.answer("/article/7/discard", stored());
  assert.deepEqual([desk.form, desk.state.progress, desk.shownStatus.draftVersion], [RAIN, "saved", ""]);
});

const COPY = {
  key: "earlier",
  id: 7,
  version: 1,
  draftVersion: "",
  requestId: "r",
  fields: { ...RAIN, title: "Snow" },
  edited: ["title"],
  base: fingerprints(RAIN),
  unconfirmed: null,
};

test("an earlier visit's copy brings back only what was edited in it", async (t) => {
  const desk = openDesk(t, { article: { version: 2 }, fields: { mood: "calm" } });
  desk.saver.resume(COPY);
  const { title, mood, version, checkpoint } = await desk.answer(AUTOSAVE, offline);
  assert.deepEqual([title, mood, version, checkpoint, desk.dropped], ["Snow", "calm", 1, true, ["earlier"]]);
});

test("a copy does not overwrite a field that was changed since", async (t) => {
  const desk = openDesk(t, { article: { version: 2 }, fields: { title: "Hail" } });
  desk.saver.resume(COPY);
  await desk.answer(AUTOSAVE, stale);
  await desk.answer(STORED, stored({ title: "Hail", version: 2 }));
  assert.equal(desk.state.failure?.code, stale.code);
});

test("a copy that cannot be kept anew stays until it is saved", async (t) => {
  const desk = openDesk(t);
  desk.isStorageFull = true;
  desk.saver.resume(COPY);
  const request = await desk.request(AUTOSAVE);
  assert.deepEqual(desk.dropped, []);
  await request.answer(stored({ title: "Snow" }));
  assert.deepEqual(desk.dropped, ["earlier"]);
});
