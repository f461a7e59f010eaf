// Shows the blog, as the form would have it, beside the form.

import { showOffline } from "./page.js";

const PAUSE_MILLISECONDS = 200;

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const form = /** @type {HTMLFormElement} */ (find(".appearance"));
const page = /** @type {HTMLSelectElement} */ (find("[name=path]"));
const [stage, problem, widths] = ["#rd-stage", "#rd-stage-problem", ".stage-widths"].map(find);
const base = form.dataset.base ?? "";

let width = 0;
let timer = 0;
let latest = 0;
let shownPath = "";
let isEdited = "unsaved" in form.dataset;

/** A file is in the library by now, and its path in the form. */
const typed = () =>
  new URLSearchParams(
    [...new FormData(form)].flatMap(([name, value]) => (value instanceof File ? [] : [[name, value]])),
  );

function fit() {
  const scale = Math.min(1, stage.clientWidth / width);
  for (const frame of stage.querySelectorAll("iframe")) {
    Object.assign(frame.style, {
      width: `${width}px`,
      height: `${stage.clientHeight / scale}px`,
      scale: String(scale),
    });
  }
}

/** @param {HTMLButtonElement} chosen */
function chooseWidth(chosen) {
  for (const button of widths.children) button.ariaPressed = String(button === chosen);
  width = Number(chosen.value);
  fit();
}

/**
 * @param {string} href
 * @param {string} label
 */
function visit(href, label) {
  if (!href.startsWith(`${base}/`) || href.startsWith("//")) return;
  const path = href.slice(base.length);
  if (![...page.options].some(({ value }) => value === path)) {
    page.append(Object.assign(new Option(label, path), { hidden: true }));
  }
  page.value = path;
  refresh();
}

/** A link or a search within the preview leads to another preview, and any other form does nothing. */
function contain(/** @type {Document} */ shown) {
  const onSubmit = (/** @type {Event} */ event) => {
    stop(event);
    const { action, method, elements } = /** @type {HTMLFormElement} */ (event.target);
    const words = /** @type {HTMLInputElement | null} */ (elements.namedItem("q"))?.value ?? "";
    if (method === "get") visit(`${new URL(action).pathname}?${new URLSearchParams({ q: words })}`, words);
  };
  const onClick = (/** @type {Event} */ event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href]");
    if (!link || link.matches(".rd-zoom")) return;
    stop(event);
    const href = link.getAttribute("href") ?? "";
    if (href.startsWith("#")) shown.getElementById(href.slice(1))?.scrollIntoView();
    else visit(href, link.textContent);
  };
  shown.addEventListener("submit", onSubmit, true);
  shown.addEventListener("click", onClick, true);
  shown.addEventListener("input", stop, true);
}

function stop(/** @type {Event} */ event) {
  event.preventDefault();
  event.stopPropagation();
}

/** The new page loads behind the old one, and takes over its place and how far it was scrolled. */
function show(/** @type {string} */ html, /** @type {string} */ path, /** @type {number} */ request) {
  const frame = Object.assign(document.createElement("iframe"), { title: stage.dataset.title, srcdoc: html });
  frame.inert = true; // until its links are contained, a click would leave the preview
  frame.addEventListener("load", () => {
    if (request !== latest || !frame.contentDocument) return frame.remove();
    const old = [...stage.querySelectorAll("iframe")].filter((other) => other !== frame);
    if (path === shownPath) frame.contentWindow?.scrollTo(0, old[0]?.contentWindow?.scrollY ?? 0);
    shownPath = path;
    contain(frame.contentDocument);
    frame.inert = false;
    for (const other of old) other.remove();
  });
  stage.append(frame);
  fit();
}

/** @param {Response} response */
async function explain(response) {
  if (!response.headers.get("HX-Retarget")) return showOffline();
  const notice = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
  problem.replaceChildren(...(notice.content.firstElementChild?.childNodes ?? []));
}

async function refresh() {
  const [request, path] = [++latest, page.value];
  try {
    const response = await fetch(`${form.action}/preview`, {
      method: "POST",
      body: typed(),
      headers: { "HX-Request": "true" },
    });
    if (request !== latest) return;
    problem.replaceChildren();
    if (response.ok) return show(await response.text(), path, request);
    page.value = shownPath || path;
    await explain(response);
  } catch {
    showOffline();
  }
}

/** @param {HTMLInputElement} input */
async function upload(input) {
  const [file] = input.files ?? [];
  if (!file) return;
  const body = new FormData();
  body.append("file", file);
  const response = await fetch(`${base}/api/admin/media/add`, { method: "POST", body }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  // The file stays in its field, so Save tries again.
  if (!reply) return showOffline();
  if (reply.code !== 0) return problem.replaceChildren(reply.message.replace(/^file\b/, file.name));
  const setting = input.closest(".image-setting");
  /** @type {HTMLInputElement} */ (setting?.querySelector("[type=hidden]")).value = reply.data.url;
  for (const removal of setting?.querySelectorAll("input:checked") ?? []) Object.assign(removal, { checked: false });
  refresh();
}

/** @param {HTMLInputElement} radio */
function showThemesChoices(radio) {
  for (const [name, words] of Object.entries(JSON.parse(radio.dataset.choices ?? ""))) {
    const control = form.elements.namedItem(name);
    if (control instanceof HTMLSelectElement) control.options[0].text = words;
    else if (control instanceof HTMLInputElement) control.placeholder = words;
  }
  for (const options of form.querySelectorAll("[data-options-of]")) {
    options.toggleAttribute(
      "hidden",
      options.getAttribute("data-options-of") !== radio.value || !options.children.length,
    );
  }
}

form.addEventListener("input", ({ target }) => {
  isEdited ||= target !== page;
  if (target instanceof HTMLInputElement && target.type === "file") return void upload(target);
  if (target instanceof HTMLInputElement && target.name === "theme") showThemesChoices(target);
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_MILLISECONDS);
});
form.addEventListener("submit", () => {
  isEdited = false;
});
widths.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && chooseWidth(target));
addEventListener("beforeunload", (event) => isEdited && event.preventDefault());
addEventListener("online", refresh);
addEventListener("focus", () => problem.hasChildNodes() && refresh());
new ResizeObserver(fit).observe(stage);

widths.hidden = false;
chooseWidth(/** @type {HTMLButtonElement} */ (widths.children[innerWidth < 800 ? 1 : 0]));
refresh();
