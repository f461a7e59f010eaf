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
 * @param {() => string} readText called at the click, since a folded block has no rendered text before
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

for (const block of document.querySelectorAll(".prose pre")) {
  const holder = Object.assign(document.createElement("div"), { className: "code-block" });
  const button = Object.assign(document.createElement("button"), { className: "quiet", textContent: copy });
  // biome-ignore lint/performance/useDomNodeTextContent: textContent drops the line breaks written as <br>
  copyOnClick(button, () => /** @type {HTMLElement} */ (block).innerText);
  block.replaceWith(holder);
  holder.append(block, button);
}
