// When the editor saves, and what it does when a save fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import { missing, offline, openDesk, RAIN, refused, signedOut, stored } from "./desk.js";

const AUTOSAVE = "/article/7/autosave";
const NEW = { article: { id: 0, version: 0 }, fields: { title: "", content: "" } };

test("a change is copied to the browser at once, and saved after a pause", async (t) => {
  const desk = openDesk(t);
  desk.type({ title: "Snow", mood: "calm" });
  assert.equal(desk.state.progress, "saving");
  await desk.wait(250);
  assert.deepEqual(desk.copy.edited, ["title", "mood"]);
  await desk.wait(949);
  await desk.assertQuiet();
  await desk.wait(1);
  const body = await desk.answer(AUTOSAVE, stored({ title: "Snow", mood: "calm", version: 2 }));
  assert.deepEqual(body, { ...RAIN, title: "Snow", mood: "calm", checkpoint: false, version: 1, draftVersion: "" });
  assert.deepEqual([desk.state.progress, desk.copy, desk.saver.isUnsaved], ["saved", null, false]);
});

test("typing that never pauses is saved every five seconds", async (t) => {
  const desk = openDesk(t);
  for (const round of [1, 2]) {
    for (let second = 1; second <= 5; second++) {
      await desk.assertQuiet();
      desk.type({ title: `${round}.${second}` });
      await desk.wait(1000);
    }
    assert.equal((await desk.answer(AUTOSAVE, stored())).title, `${round}.5`);
  }
});

test("a change that is taken back is not sent, but a checkpoint is", async (t) => {
  const desk = openDesk(t);
  desk.type({ title: "Snow" });
  desk.type({ title: "Rain" });
  await desk.wait(5000);
  await desk.assertQuiet();
  desk.saver.trySave(true);
  assert.equal((await desk.answer(AUTOSAVE, stored())).checkpoint, true);
});

test("requests go one at a time, each with the versions of the reply before it", async (t) => {
  const desk = openDesk(t);
  desk.type({ title: "One" });
  desk.saver.trySave();
  const first = await desk.request(AUTOSAVE);
  desk.type({ title: "Two" });
  await desk.wait(1200);
  await desk.assertQuiet();
  await first.answer(stored({ title: "One", version: 2, draftVersion: "d1" }));
  assert.equal(desk.state.progress, "saving");
  const { title, version, draftVersion } = await desk.answer(AUTOSAVE, stored());
  assert.deepEqual([title, version, draftVersion], ["Two", 2, "d1"]);
});

test("a new article is not created while it has no words", async (t) => {
  const desk = openDesk(t, NEW);
  desk.type({ title: " ", quiet: true });
  await desk.wait(5000);
  await desk.assertQuiet();
  assert.deepEqual([desk.state.progress, desk.copy], ["new", null]);
});

test("a creation whose reply is lost is repeated as it was, before what was typed since", async (t) => {
  const desk = openDesk(t, NEW);
  desk.type({ title: "One" });
  await desk.wait(1200);
  const first = await desk.answer("/article/add", offline);
  assert.equal(first.requestId, "random-1");
  desk.type({ title: "Two" });
  await desk.wait(1200);
  assert.deepEqual(await desk.answer("/article/add", stored({ title: "One" })), first);
  assert.equal((await desk.answer(AUTOSAVE, stored())).title, "Two");
});

for (const error of [offline, signedOut]) {
  test(`after code ${error.code} the save is tried every three seconds until it succeeds`, async (t) => {
    const desk = openDesk(t);
    desk.type({ title: "Snow" });
    await desk.wait(1200);
    for (let round = 0; round < 2; round++) {
      await desk.answer(AUTOSAVE, error);
      assert.deepEqual([desk.state.failure, desk.copy.unconfirmed.title], [error, "Snow"]);
      await desk.wait(2999);
      await desk.assertQuiet();
      await desk.wait(1);
    }
    await desk.answer(AUTOSAVE, stored({ title: "Snow" }));
    assert.deepEqual(desk.state, { progress: "saved", failure: null, hasCopy: true });
  });
}

test("undoing a change whose save may have arrived is a change too", async (t) => {
  const desk = openDesk(t);
  desk.type({ title: "Snow" });
  await desk.wait(1200);
  await desk.answer(AUTOSAVE, offline);
  desk.type({ title: "Rain" });
  assert.equal(desk.saver.isUnsaved, true);
  await desk.wait(1200);
  await desk.answer(AUTOSAVE, stored({ title: "Snow", version: 2 }));
  assert.equal((await desk.answer(AUTOSAVE, stored())).title, "Rain");
});

test("the state tells when the browser could keep no copy", async (t) => {
  const desk = openDesk(t);
  desk.isStorageFull = true;
  desk.type({ title: "Snow" });
  await desk.wait(250);
  assert.equal(desk.state.hasCopy, false);
});

test("a refused setting does not hold the text back, and is not sent again unasked", async (t) => {
  const desk = openDesk(t);
  desk.type({ title: "Snow", mood: "too long" });
  await desk.wait(1200);
  await desk.answer(AUTOSAVE, refused);
  const second = await desk.answer(AUTOSAVE, stored({ title: "Snow", version: 2 }));
  assert.deepEqual([second.title, second.mood], ["Snow", undefined]);
  assert.deepEqual([desk.state.failure, desk.copy.edited], [refused, ["mood"]]);
  await desk.wait(60_000);
  await desk.assertQuiet();
});

test("a refused title does not hold the body back", async (t) => {
  const desk = openDesk(t);
  desk.type({ title: "too long", content: "<p>Snow</p>" });
  await desk.wait(1200);
  await desk.answer(AUTOSAVE, refused);
  await desk.answer(AUTOSAVE, refused);
  const third = await desk.answer(AUTOSAVE, stored({ content: "<p>Snow</p>" }));
  assert.deepEqual([third.title, third.content, desk.copy.edited], [undefined, "<p>Snow</p>", ["title"]]);
});

test("a form that the server has refused is unsaved from the start", async (t) => {
  const desk = openDesk(t, { isRefused: true });
  desk.saver.autosave();
  await desk.answer(AUTOSAVE, stored());
  assert.equal(desk.saver.isUnsaved, false);
});

test("the text of an article that was destroyed becomes a new draft", async (t) => {
  const desk = openDesk(t);
  desk.type({ title: "Snow" });
  await desk.wait(1200);
  await desk.answer(AUTOSAVE, missing);
  const { title, content, requestId } = await desk.answer("/article/add", stored({ id: 8, title: "Snow" }));
  assert.deepEqual([title, content, requestId, desk.shownStatus.id], ["Snow", RAIN.content, "random-2", 8]);
});
