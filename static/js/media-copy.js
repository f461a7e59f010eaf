// The buttons that copy a file's address.

import { showToast } from "./page.js";

const messages = /** @type {HTMLElement} */ (document.getElementById("rd-media-copy")).dataset;

document.addEventListener("click", async (event) => {
  const button = /** @type {Element} */ (event.target).closest("[data-copy-address]");
  if (!button) return;
  try {
    await navigator.clipboard.writeText(button.getAttribute("data-copy-address") ?? "");
    showToast(messages.copied ?? "");
  } catch {
    showToast(messages.failed ?? "", true);
  }
});
