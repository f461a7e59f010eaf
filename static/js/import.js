// Sends the forms of an import or a restore: it shows their progress, and after a failure says why and keeps the file.

/** @typedef {{ text?: string, needsSignIn?: boolean }} Failure */

/**
 * @param {HTMLFormElement} form
 * @param {Failure} [failure] nothing while the form is on its way
 */
function show(form, failure) {
  const bar = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const alert = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
  bar.removeAttribute("value");
  bar.hidden = Boolean(failure);
  alert.hidden = !failure;
  /** @type {HTMLElement} */ (alert.querySelector("span")).textContent = failure?.text ?? "";
  /** @type {HTMLElement} */ (alert.querySelector("a")).hidden = !failure?.needsSignIn;
  for (const button of form.querySelectorAll("button")) button.disabled = !failure;
}

/**
 * @param {HTMLFormElement} form
 * @param {XMLHttpRequest} request
 * @returns {Promise<Failure>}
 */
async function explain(form, request) {
  let status = request.status;
  if (status === 0) {
    // A server that refuses a large upload unread looks to the browser like a cut network.
    const page = await fetch(location.href, { method: "HEAD", headers: { "HX-Request": "true" } }).catch(() => null);
    if (!page) return { text: form.dataset.offline };
    status = page.status;
  }
  if (status === 401) return { text: form.dataset.signedOut, needsSignIn: true };
  return { text: request.response?.querySelector(".toast p")?.textContent ?? form.dataset.failed };
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.hasAttribute("data-upload")) return;
  event.preventDefault();
  const fields = new FormData(form, event.submitter);
  const file = fields.get("file");
  if (file instanceof File && file.size > Number(form.dataset.limit)) {
    show(form, { text: form.dataset.tooLarge });
    return;
  }
  const bar = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const request = new XMLHttpRequest();
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    if (loaded < total) bar.value = loaded / total;
    else bar.removeAttribute("value");
  });
  request.addEventListener("loadend", async () => {
    const next = request.getResponseHeader("HX-Redirect");
    if (next) location.assign(next);
    else show(form, await explain(form, request));
  });
  request.open("POST", event.submitter?.getAttribute("formaction") ?? form.action);
  // As for htmx, the reply then names the next page, or holds only the message.
  request.setRequestHeader("HX-Request", "true");
  request.responseType = "document";
  request.send(fields);
  show(form);
});
