// The dialog that asks for the address of a link or a video.

import { t } from "./config.js";
import { ask, byId, dialogById, inputById } from "./dom.js";

/**
 * Completes an address typed without its scheme.
 * @param {string} typed
 */
function complete(typed) {
  if (/^[^\s@/:]+@[^\s@/]+\.\w+$/.test(typed)) return `mailto:${typed}`;
  return /^[\p{L}\d-]+(?:\.[\p{L}\d-]+)+(?::\d+)?(?:[/?#]|$)/u.test(typed) ? `https://${typed}` : typed;
}

/**
 * Resolves to null if the author thinks better of it.
 * @param {"link" | "video"} purpose
 */
export async function askForURL(purpose, current = "") {
  const input = inputById("rd-address-input");
  byId("rd-address-label").textContent = t(`address.${purpose}`);
  input.value = current;
  return (await ask(dialogById("rd-address"))) === "confirm" ? complete(input.value.trim()) : null;
}
