// Turns the article's textarea into a rich-text editor, and guards unsaved changes.

const form = /** @type {HTMLFormElement} */ (document.getElementById("rd-editor"));
const title = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("title"));
const body = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("content"));
const saveState = /** @type {HTMLElement} */ (document.getElementById("rd-save-state"));

const buttons = "paragraph,bold,italic,link,ul,ol,table,image,hr,source";
const jodit = Jodit.make(body, {
  buttons,
  toolbarAdaptive: false,
  toolbarSticky: false,
  statusbar: false,
  minHeight: 320,
  editorClassName: "prose",
  askBeforePasteHTML: false,
  askBeforePasteFromWord: false,
  disablePlugins: "add-new-line",
  // The stock values of the rest load scripts from a CDN, drop embeds, or add paragraphs at each save.
  sourceEditor: "area",
  beautifyHTML: false,
  wrapNodes: { exclude: new Set(["hr", "style", "br", "details"]) },
  cleanHTML: {
    denyTags: "script,object,embed",
    replaceOldTags: false,
    replaceNBSP: false,
    removeEmptyElements: false,
    fillEmptyParagraph: false,
    sandboxIframesInContent: false,
  },
});
jodit.editor.setAttribute("aria-label", body.getAttribute("aria-label") ?? "");

let isUnsaved = false;
function markUnsaved() {
  isUnsaved = true;
  saveState.textContent = saveState.dataset.unsaved ?? "";
}
if (form.hasAttribute("data-unsaved")) markUnsaved();
form.addEventListener("input", markUnsaved);
// The toolbar, pasting and undo change the text without an input event.
let saved = jodit.value;
jodit.events.on("change", () => {
  if (jodit.value !== saved) markUnsaved();
});

form.addEventListener("submit", (event) => {
  // Jodit copies from the source view only after a pause in typing.
  const source = /** @type {HTMLTextAreaElement | null} */ (form.querySelector(".jodit-source__mirror"));
  if (source?.checkVisibility()) jodit.value = source.value;
  body.value = jodit.value;
  if (!event.submitter?.hasAttribute("formtarget")) {
    saved = jodit.value;
    isUnsaved = false;
  }
});

window.addEventListener("beforeunload", (event) => {
  if (isUnsaved) event.preventDefault();
});

title.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) {
    event.preventDefault();
    jodit.focus();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    document.getElementById("rd-save")?.click();
  }
});
