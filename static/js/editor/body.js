// The article's body in whichever view is open: rich text, its HTML, or Markdown with a live preview.

import { drawDiagrams } from "../blocks/blocks.js";
import { showToast } from "../page.js";
import { call, messageOf } from "./api.js";
import { richWriter } from "./commands.js";
import { form } from "./config.js";
import { describeLength } from "./count.js";
import { byId, inputById } from "./dom.js";
import { frame, getHTML, isEmpty, setHTML, surface } from "./rich.js";
import { source, sourceWriter } from "./source.js";

/**
 * @typedef {object} Writer
 * @property {() => void} focus
 * @property {(command: string) => unknown} run
 * @property {(element: HTMLElement) => void} insert
 * @property {() => import("./upload.js").Receiver} reservePlace for files that are still on their way
 * @property {() => boolean} [isOnEmptyLine]
 */

const REFRESH_MILLISECONDS = 250;

const chooser = inputById("rd-format");
const preview = byId("rd-live");

/** @type {"rich" | "html" | "markdown"} */
let view = "html";
let isRefreshDue = false;
/** @type {string | null} */
let previewed = null;

export const writer = () => (view === "rich" ? richWriter : sourceWriter);

export const getBody = () => ({
  content: view === "rich" ? getHTML() : source.value,
  format: view === "markdown" ? "markdown" : "html",
});

async function refresh() {
  if (view === "markdown" && source.value !== previewed) {
    // While the server is away the last preview stays, and the save state tells why.
    const content = source.value;
    const rendered = await call("/article/render", { content, format: "markdown" }).catch(() => null);
    if (rendered) {
      preview.innerHTML = rendered.html;
      drawDiagrams();
      previewed = content;
    }
  }
  // biome-ignore lint/performance/useDomNodeTextContent: textContent would join the words of neighbouring blocks
  const text = { rich: surface, markdown: preview, html: null }[view]?.innerText;
  byId("rd-count").textContent = text === undefined ? "" : describeLength(text);
}

/** Refreshes a few times a second at most, and one request at a time. */
function refreshSoon() {
  if (isRefreshDue) return;
  isRefreshDue = true;
  setTimeout(async () => {
    const before = source.value;
    await refresh();
    isRefreshDue = false;
    if (source.value !== before) refreshSoon();
  }, REFRESH_MILLISECONDS);
}

function showPlaceholder() {
  const first = surface.firstElementChild;
  frame.classList.toggle(
    "is-empty",
    surface.childElementCount < 2 && (!first || first.matches("p")) && isEmpty(surface),
  );
}

const changes = new MutationObserver((records) => {
  if (records.every(({ type, target }) => type === "attributes" && target === surface)) return;
  showPlaceholder();
  form.dispatchEvent(new Event("input"));
});

/**
 * @param {typeof view} next
 * @param {string} content
 */
function open(next, content) {
  view = next;
  form.dataset.view = next;
  chooser.value = source.dataset.format = next === "markdown" ? "markdown" : "html";
  frame.hidden = next !== "rich";
  source.hidden = next === "rich";
  preview.hidden = next !== "markdown";
  byId("rd-html").setAttribute("aria-pressed", String(next === "html"));
  source.value = content;
  if (next === "rich") setHTML(content);
  changes.takeRecords();
  showPlaceholder();
  refreshSoon();
}

/** @param {{content: string, format: string}} body */
export function setBody({ content, format }) {
  const now = getBody();
  if (content !== now.content || format !== now.format) open(format === "markdown" ? "markdown" : "rich", content);
}

chooser.addEventListener("change", async () => {
  const toMarkdown = chooser.value === "markdown";
  // Words typed during the conversion would be missing from its result.
  byId("main").inert = true;
  try {
    const converted = await call("/article/render", { ...getBody(), toMarkdown });
    open(toMarkdown ? "markdown" : "rich", (toMarkdown ? converted.markdown : converted.content) ?? "");
    form.dispatchEvent(new Event("input"));
    if (converted.removed) showToast(converted.removed.join(" "));
  } catch (error) {
    chooser.value = getBody().format;
    showToast(messageOf(error), true);
  } finally {
    byId("main").inert = false;
    writer().focus();
  }
});

byId("rd-html").addEventListener("click", () => {
  open(view === "rich" ? "html" : "rich", getBody().content);
  writer().focus();
});

form.addEventListener("input", refreshSoon);
form.addEventListener("formdata", (event) => event.formData.set("content", getBody().content));

open(chooser.value === "markdown" ? "markdown" : "rich", source.value);
changes.observe(surface, { subtree: true, childList: true, characterData: true, attributes: true });
