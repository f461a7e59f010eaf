// Holds back a plain form of the admin until the blog has answered that the author is signed in. A post that
// failed would leave the page, and with it what was typed and chosen.

import { showOffline } from "./page.js";

const PATIENCE_MILLISECONDS = 15_000;
// The others are sent by a script, and stay on the page.
const PLAIN_POST = "[method=post]:not([hx-post], [data-upload])";
const { check = "" } = /** @type {HTMLElement} */ (document.getElementById("rd-forms")).dataset;
const toasts = /** @type {HTMLElement} */ (document.getElementById("rd-toast"));

/**
 * Resolves to whether a post would arrive, and otherwise tells the author why not.
 * @param {boolean} [needsSignIn]
 */
export async function canPost(needsSignIn = true) {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    const response = await fetch(check, { headers: { "HX-Request": "true" }, signal });
    if (response.ok || (response.status === 401 && !needsSignIn)) return true;
    // Any other reply is a proxy's.
    if (response.headers.get("HX-Retarget")) toasts.innerHTML = await response.text();
    else showOffline();
  } catch {
    showOffline();
  }
  return false;
}

/** @type {WeakMap<HTMLFormElement, "asking" | "cleared">} */
const states = new WeakMap();

window.addEventListener(
  "submit",
  async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const state = states.get(form);
    if (!form.matches(PLAIN_POST) || state === "cleared") return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (state === "asking") return;
    states.set(form, "asking");
    const undo = form.closest(".toast");
    // Signing in or out needs no sign-in.
    if (await canPost(!/\/(login\/passkey|logout)$/.test(form.getAttribute("action") ?? ""))) {
      states.set(form, "cleared");
      form.requestSubmit(event.submitter);
    } else if (undo) {
      toasts.append(undo);
    }
    states.delete(form);
  },
  true,
);
