// The newsletter's part in publishing: the choice in the dialog, and the request that follows it.

import { showToast } from "../../../static/js/page.js";
import { call, messageOf } from "./api.js";
import { config, link, t } from "./config.js";
import { describeDate } from "./date.js";
import { all, byId, make } from "./dom.js";

/**
 * @typedef {"both" | "publish" | "send"} Choice
 * @typedef {{state: string, mailOnly: boolean, due: string, started?: string}} Mailing
 * @typedef {Record<"subscribers" | "weekly" | "choseOther" | "hadOther" | "awaitOther", number>} Readership
 * @typedef {Mailing & Readership & {newsletter: boolean, bytes: number, clipped: boolean}} Offer
 */

const radios = /** @type {HTMLInputElement[]} */ (all(byId("rd-mail-choices"), "input"));
const chosen = () => /** @type {Choice} */ (radios.find((radio) => radio.checked)?.value);

/** @type {Choice | undefined} The dialog opens on it again, after a failure or a change of date. */
let lastChoice;

/** @param {Mailing} mailing */
const isWaiting = ({ state, started }) => ["scheduled", "queued"].includes(state) && !started;

const number = (/** @type {number} */ count) => count.toLocaleString(document.documentElement.lang);

/** @param {Readership} readership */
const whyLeftOut = (readership) =>
  /** @type {const} */ (["choseOther", "hadOther", "awaitOther"])
    .filter((reason) => readership[reason] > 0)
    .map((reason) => t(`sending.${reason}`, { number: number(readership[reason]) }));

/**
 * Asks what could be mailed. Without an offer the dialog only publishes, and any warning says why.
 * @param {number} id
 * @returns {Promise<{offer?: Offer, warning?: string}>}
 */
export async function findOffer(id) {
  if (!config.hasNewsletter) return {};
  try {
    /** @type {Offer} */
    const mailing = await call(`/article/${id}/mailing`);
    const leftOut = whyLeftOut(mailing);
    if (!mailing.newsletter || mailing.subscribers + leftOut.length === 0) return {};
    if (!["none", "cancelled"].includes(mailing.state) && !isWaiting(mailing)) return { warning: t("sending.already") };
    if (mailing.subscribers === 0) return { warning: [t("sending.nobody"), ...leftOut].join(" ") };
    /** @type {Offer} */
    const { bytes, clipped } = await call(`/article/${id}/mailing/preview?publishing=true`);
    return { offer: { ...mailing, bytes, clipped } };
  } catch {
    return { warning: t("sending.unknown") };
  }
}

/**
 * Warns that publishing a scheduled article now also sends the mail that waits for it.
 * @param {number} id
 * @returns {ReturnType<typeof findOffer>}
 */
export async function findWaitingMail(id) {
  const mailing = config.hasNewsletter ? await call(`/article/${id}/mailing`) : undefined;
  return mailing && isWaiting(mailing) ? { warning: t("sending.follows") } : {};
}

/**
 * Fills the dialog's choices, and returns a function that tells which one is made.
 * @param {Offer | undefined} offer
 * @param {{id: number, isLater: boolean, isNews: boolean, hasPassword: boolean}} article
 * @returns {() => Choice}
 */
export function offerChoices(offer, { id, isLater, isNews, hasPassword }) {
  byId("rd-mail-choices").hidden = !offer;
  byId("rd-publish-when").hidden = false;
  if (!offer) return () => "publish";
  /** @param {string} choice */
  const labelOf = (choice) => {
    const key = `sending.${choice}${choice === "both" && offer.subscribers === 1 ? "One" : ""}${isLater ? "Later" : ""}`;
    return t(key, { number: number(offer.subscribers) });
  };
  const show = () => {
    const notes = [
      chosen() === "send" && t("sending.onlyHint"),
      hasPassword && chosen() === "both" && t("sending.onlyPreview"),
      chosen() === "both" && offer.weekly > 0 && t("sending.weekly", { number: number(offer.weekly) }),
      ...(chosen() === "publish" ? [] : whyLeftOut(offer)),
      chosen() !== "publish" && offer.clipped && t("sending.clipped", { size: Math.floor(offer.bytes / 1000) }),
    ].filter(Boolean);
    byId("rd-mail-note").textContent = notes.join(" ");
    byId("rd-mail-note").hidden = notes.length === 0;
    byId("rd-publish-when").hidden = chosen() === "send";
    byId("rd-publish-confirm").textContent = labelOf(chosen());
    const query = chosen() === "send" ? "" : "?publishing=true";
    byId("rd-mail-preview").setAttribute("href", link(`/admin/article/${id}/mailing${query}`));
  };
  const usual = lastChoice ?? (offer.mailOnly ? "send" : isNews ? "both" : "publish");
  const first = hasPassword && usual === "send" ? "publish" : usual;
  for (const radio of radios) {
    radio.checked = radio.value === first;
    radio.disabled = hasPassword && radio.value === "send";
    radio.onchange = () => {
      lastChoice = chosen();
      show();
    };
    radio.nextElementSibling?.replaceChildren(labelOf(radio.value));
  }
  show();
  return chosen;
}

/**
 * Calls off a mailing that waits, which would otherwise follow the article.
 * @param {number} id
 * @param {Offer | undefined} offer
 */
export async function callOff(id, offer) {
  if (offer && isWaiting(offer)) await call(`/mailing/${id}/cancel`, {});
}

/** @param {number} id */
async function cancel(id) {
  /** @type {Mailing} */
  const { state } = await call(`/mailing/${id}/cancel`, {});
  tell(id, t(state === "cancelled" ? "sending.cancelled" : "sending.tooLate"));
}

/**
 * A toast with a link stays until it is dismissed.
 * @param {number} id
 * @param {string} text
 * @param {boolean} [isError]
 * @param {HTMLElement[]} buttons
 */
function tell(id, text, isError, ...buttons) {
  showToast(text, isError);
  const follow = make("a", { class: "link", href: link(`/admin/article/${id}/mailing`) }, t("sending.follow"));
  byId("rd-toast").firstElementChild?.append(...buttons, follow);
}

/**
 * Asks for the mailing. A failure is told here, since what went before it has succeeded.
 * @param {number} id
 * @param {string} done says what that was
 */
export async function send(id, done) {
  try {
    /** @type {Mailing} */
    const { state, due } = await call(`/article/${id}/send`, {});
    const button = make("button", { class: "link", type: "button" }, t("sending.cancel"));
    button.onclick = () => cancel(id).catch((error) => tell(id, messageOf(error), true, button));
    const next = state === "scheduled" ? t("sending.scheduled", { date: describeDate(due) }) : t("sending.queued");
    tell(id, `${done} ${next}`.trim(), false, button);
  } catch (error) {
    tell(id, `${done} ${t("sending.notSent")} ${messageOf(error)}`.trim(), true);
  }
}
