// When two tabs have changed the same part: shows the difference and lets the author choose.

import { showToast } from "../../../static/js/page.js";
import { fragment } from "./api.js";
import { attempt } from "./attempt.js";
import { form, t } from "./config.js";
import { ask, byId, dialogById } from "./dom.js";
import { readFields } from "./fields.js";
import { pick } from "./merge.js";
import { fieldsOf } from "./protocol.js";
import { saver } from "./saving.js";

async function compare() {
  const theirs = await saver.fetchStored();
  const { contested } = saver.compareWith(theirs);
  if (contested.length === 0) return saver.save();
  const mine = Object.entries({ ...fieldsOf(theirs, readFields()), ...pick(readFields(), contested) });
  const values = Object.fromEntries(mine.map(([name, value]) => [name, String(value)]));
  byId("rd-difference").innerHTML = await fragment(`/article/${saver.article.id}/diff`, values);
  const choice = await ask(dialogById("rd-conflict"));
  if (!choice) return;
  await saver.resolveConflict(theirs, choice === "theirs");
  showToast(t(choice === "theirs" ? "tookTheirs" : "keptMine"));
}

// The dialog waits for a click: opened in mid-sentence, it would swallow the next words.
byId("rd-compare").addEventListener("click", () => attempt(byId("rd-compare"), "choose", compare));
form.addEventListener("conflict", () => byId("rd-drawer").hidePopover());
