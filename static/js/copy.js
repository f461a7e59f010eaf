// Copy buttons: on code blocks, and wherever data-copy names a text.

const { copy = "", copied = "" } = /** @type {HTMLElement} */ (document.querySelector("[data-copied]")).dataset;

/** @param {string} text */
async function writeClipboard(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A blog served over plain HTTP has no clipboard API.
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  document.execCommand("copy");
}

/**
 * @param {HTMLElement} button
 * @param {() => string} readText
 */
function copyOnClick(button, readText) {
  const label = /** @type {Text} */ (button.lastChild);
  const resting = label.data;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    await writeClipboard(readText());
    label.data = copied;
    setTimeout(() => label.replaceData(0, label.length, resting), 2000);
  });
}

for (const button of document.querySelectorAll("button[data-copy]")) {
  copyOnClick(/** @type {HTMLElement} */ (button), () => button.getAttribute("data-copy") ?? "");
}

/** @param {Element} block */
function codeOf(block) {
  const copy = /** @type {Element} */ (block.cloneNode(true));
  for (const removed of copy.querySelectorAll(".rd-lines > del")) removed.remove();
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return copy.textContent ?? "";
}

for (const block of document.querySelectorAll(".prose pre:not(.rd-diagram)")) {
  const holder = Object.assign(document.createElement("div"), { className: "code-block" });
  const button = Object.assign(document.createElement("button"), { className: "quiet", textContent: copy });
  copyOnClick(button, () => codeOf(block));
  block.replaceWith(holder);
  holder.append(block, button);
}
