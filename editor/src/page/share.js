// The secret link to a draft.

import { showToast } from "../../../static/js/page.js";
import { call } from "./api.js";
import { attempt } from "./attempt.js";
import { t } from "./config.js";
import { byId, inputById } from "./dom.js";
import { saver } from "./saving.js";

const address = inputById("rd-share-url");

/** @param {string} action */
async function change(action) {
  await saver.trySave();
  const reply = await call(`/article/${saver.article.id}/${action}`, {});
  const isShared = action === "share";
  address.value = isShared ? reply.url : "";
  byId("rd-shared").hidden = !isShared;
  byId("rd-share").hidden = isShared;
  byId("rd-drawer").showPopover();
  (isShared ? address : byId("rd-share")).focus();
}

for (const action of ["share", "unshare"]) {
  const button = byId(`rd-${action}`);
  button.addEventListener("click", () => attempt(button, action, () => change(action)));
}
address.addEventListener("focus", () => address.select());
byId("rd-share-copy").addEventListener("click", () => {
  address.select();
  // Unlike navigator.clipboard, this works on a blog without HTTPS.
  if (document.execCommand("copy")) showToast(t("linkCopied"));
});
