// The secret link to a draft.

import { showToast } from "../page.js";
import { call, messageOf } from "./api.js";
import { t } from "./config.js";
import { byId, inputById } from "./dom.js";
import { article, save } from "./saver.js";

const address = inputById("rd-share-url");

/** @param {"share" | "unshare"} action */
async function change(action) {
  try {
    await save();
    const reply = await call(`/article/${article.id}/${action}`, {});
    const isShared = action === "share";
    address.value = isShared ? reply.url : "";
    byId("rd-shared").hidden = !isShared;
    byId("rd-share").hidden = isShared;
    (isShared ? address : byId("rd-share")).focus();
  } catch (error) {
    showToast(messageOf(error), true);
  }
}

byId("rd-share").addEventListener("click", () => change("share"));
byId("rd-unshare").addEventListener("click", () => change("unshare"));
address.addEventListener("focus", () => address.select());
byId("rd-share-copy").addEventListener("click", () => {
  address.select();
  // Unlike navigator.clipboard, this works on a blog without HTTPS.
  if (document.execCommand("copy")) showToast(t("linkCopied"));
});
