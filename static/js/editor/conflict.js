// When another tab has saved first: shows the difference and lets the author choose. The other text becomes a revision.

import { showToast } from "../page.js";
import { fragment, messageOf } from "./api.js";
import { form, t } from "./config.js";
import { ask, byId, dialogById } from "./dom.js";
import { readFields, textOf } from "./fields.js";
import { article, fetchStored, keepMine, takeTheirs } from "./saver.js";

const dialog = dialogById("rd-conflict");

async function compare() {
  try {
    const theirs = await fetchStored();
    byId("rd-difference").innerHTML = await fragment(`/article/${article.id}/diff`, textOf(readFields()));
    if (dialog.open) return;
    const choice = await ask(dialog);
    if (choice === "mine" && (await keepMine(theirs))) showToast(t("keptMine"));
    if (choice === "theirs" && (await takeTheirs())) showToast(t("tookTheirs"));
  } catch (error) {
    showToast(messageOf(error), true);
  }
}

// The dialog waits for a click: opened in mid-sentence, it would swallow the next words.
byId("rd-compare").addEventListener("click", compare);
form.addEventListener("conflict", () => byId("rd-drawer").hidePopover());
