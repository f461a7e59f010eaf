// Brings back what earlier visits left unsaved in this browser.

import { call } from "./api.js";
import { abandonedCopies, dropCopy } from "./backup.js";
import { config, link, t } from "./config.js";
import { readFields } from "./fields.js";
import { differing, pick } from "./merge.js";
import { saver } from "./saving.js";
import { showNotice } from "./status.js";

/** @typedef {Awaited<ReturnType<typeof abandonedCopies>>} Copies */

/**
 * Reports whether each of the copies has become a revision. One that has not stays for the next visit.
 * @param {Copies} copies
 * @param {import("./protocol.js").Fields} stored
 */
async function keepAsRevisions(copies, stored) {
  let areAllKept = true;
  for (const { key, fields, edited } of copies.toReversed()) {
    try {
      await call(`/article/${saver.article.id}/revision/add`, {
        ...stored,
        ...(edited ? pick(fields, edited) : fields),
      });
      dropCopy(key);
    } catch {
      areAllKept = false;
    }
  }
  return areAllKept;
}

/** The newest copy goes into the form, unless the author has just chosen a revision. The others are offered. */
export async function recover() {
  const isRestored = new URLSearchParams(location.search).has("restored");
  if (isRestored) history.replaceState(null, "", location.pathname);
  if (config.isRefused) return;
  const { id } = saver.article;
  const stored = readFields();
  /** @type {Copies} */
  const copies = [];
  for (const copy of await abandonedCopies(id)) {
    if (differing(copy.fields, stored).some((part) => copy.edited?.includes(part) ?? true)) copies.push(copy);
    else dropCopy(copy.key);
  }

  const newest = isRestored || saver.isUnsaved ? undefined : copies.shift();
  const told = newest ? [t("recovered")] : [];
  if (newest) saver.resume(newest);
  if (copies.length === 0) return newest && showNotice(told[0]);
  if (!id) {
    // Each of these is an article of its own, which the next new page takes up.
    return showNotice([...told, t("copies.more")].join(" "), t("copies.open"), link("/admin/article/new"));
  }
  told.push(t((await keepAsRevisions(copies, stored)) ? "copies.filed" : "copies.notFiled"));
  showNotice(told.join(" "), t("revisions"), link(`/admin/article/${id}/revision/list`));
}
