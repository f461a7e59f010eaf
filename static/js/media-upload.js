// Uploads to the library by button, drag or paste, one file at a time, with progress.

import { canPost } from "./forms.js";
import { showToast } from "./page.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("rd-upload"));
const picker = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const search = /** @type {HTMLFormElement} */ (document.getElementById("rd-media-search"));
const rows = /** @type {HTMLElement} */ (document.getElementById("rd-uploads"));
const rowTemplate = /** @type {HTMLTemplateElement} */ (document.getElementById("rd-upload-row"));
const cover = /** @type {HTMLElement} */ (document.getElementById("rd-drop"));
const { limit, tooLarge = "", offline = "", notSent = "", uploaded = "" } = form.dataset;

/**
 * Resolves to what went wrong, or to "". Only XMLHttpRequest reports the progress of an upload.
 * @param {File} file
 * @param {HTMLProgressElement} progress
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
function send(file, progress, signal) {
  if (file.size > Number(limit)) return Promise.resolve(tooLarge);
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.setRequestHeader("Accept", "application/json");
    request.responseType = "json";
    request.upload.onprogress = (event) => {
      progress.value = event.loaded / event.total;
    };
    // Without a value the bar shows that the server is still at work.
    request.upload.onload = () => progress.removeAttribute("value");
    request.onloadend = () => {
      if (request.response?.code === 0) resolve("");
      else resolve(request.response?.message?.replace(/^file: /, "") ?? offline);
    };
    signal.addEventListener("abort", () => request.abort());
    const body = new FormData();
    body.append("file", file);
    request.send(body);
  });
}

/** Shows the newest files, which a search would hide. */
function refreshList() {
  /** @type {HTMLInputElement} */ (search.elements.namedItem("q")).value = "";
  search.requestSubmit();
}

let queue = Promise.resolve();

/** @param {File} file */
function enqueue(file) {
  const row = /** @type {HTMLElement} */ (rowTemplate.content.firstElementChild?.cloneNode(true));
  const progress = /** @type {HTMLProgressElement} */ (row.querySelector("progress"));
  const problem = /** @type {HTMLElement} */ (row.querySelector(".problem"));
  const retry = /** @type {HTMLElement} */ (row.querySelector("[data-retry]"));
  const cancel = new AbortController();
  /** @type {HTMLElement} */ (row.querySelector(".upload-name")).textContent = file.name;
  progress.ariaLabel = file.name;
  progress.value = 0;
  retry.addEventListener("click", () => {
    row.remove();
    enqueue(file);
  });
  row.querySelector("[data-cancel]")?.addEventListener("click", () => {
    cancel.abort();
    row.remove();
  });
  rows.append(row);
  queue = queue.then(async () => {
    const arrives = await canPost();
    if (cancel.signal.aborted) return;
    problem.textContent = arrives ? await send(file, progress, cancel.signal) : notSent;
    if (problem.textContent) {
      problem.hidden = false;
      retry.hidden = problem.textContent !== notSent && problem.textContent !== offline;
      progress.remove();
      return;
    }
    row.remove();
    refreshList();
    if (!rows.hasChildNodes()) showToast(uploaded);
  });
}

/** @param {FileList | null | undefined} files */
function upload(files) {
  for (const file of files ?? []) enqueue(file);
}

picker.multiple = true;
picker.addEventListener("change", () => {
  upload(picker.files);
  picker.value = "";
});
form.querySelector("button")?.addEventListener("click", (event) => {
  event.preventDefault();
  picker.click();
});

document.addEventListener("paste", (event) => {
  if (!event.clipboardData?.files.length) return;
  event.preventDefault();
  upload(event.clipboardData.files);
});

// A thumbnail that is dragged within the page counts as a file too, but is no upload.
let isOwnDrag = false;
document.addEventListener("dragstart", () => {
  isOwnDrag = true;
});
document.addEventListener("dragend", () => {
  isOwnDrag = false;
});

/** @param {DragEvent} event */
const bringsFiles = (event) => !isOwnDrag && event.dataTransfer?.types.includes("Files");

document.addEventListener("dragover", (event) => {
  if (!bringsFiles(event)) return;
  event.preventDefault();
  cover.hidden = false;
});
cover.addEventListener("dragleave", () => {
  cover.hidden = true;
});
document.addEventListener("drop", (event) => {
  if (!bringsFiles(event)) return;
  event.preventDefault();
  cover.hidden = true;
  upload(event.dataTransfer?.files);
});

window.addEventListener("beforeunload", (event) => {
  if (rows.querySelector("progress")) event.preventDefault();
});
