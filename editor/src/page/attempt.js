// Runs what the author asks for with a button, one thing at a time, and says so if it fails.

import { messageOf } from "./api.js";
import { t } from "./config.js";
import { byId } from "./dom.js";
import { ApiError, Code } from "./protocol.js";
import { saver } from "./saving.js";
import { setSetback } from "./status.js";

let isBusy = false;

/**
 * @param {HTMLElement} button
 * @param {string} name of the message that says what was not done
 * @param {() => Promise<unknown>} action
 * @param {import("./status.js").Setback["isDone"]} [isDone]
 */
export async function attempt(button, name, action, isDone) {
  if (isBusy) return;
  isBusy = true;
  button.setAttribute("aria-busy", "true");
  setSetback(null);
  saver.takeStock();
  try {
    await action();
  } catch (cause) {
    const error = cause instanceof ApiError ? cause : new ApiError(Code.invalid, 400, messageOf(cause));
    const retry = () => attempt(button, name, action, isDone);
    setSetback({ outcome: t(`failed.${name}`), error, retry, isDone: error.isPassing ? isDone : undefined });
    saver.takeStock();
    byId("rd-drawer").hidePopover();
  } finally {
    isBusy = false;
    button.removeAttribute("aria-busy");
  }
}

byId("rd-dismiss").addEventListener("click", () => {
  setSetback(null);
  saver.takeStock();
});
