// Runs commands from the toolbar and from the keyboard, and shows which formats are in force.

import { showToast } from "../page.js";
import { writer } from "./body.js";
import { around } from "./caret.js";
import { FORMATS } from "./commands.js";
import { form, t } from "./config.js";
import { all, byId, closest, consume, isComposing } from "./dom.js";
import { playerFor } from "./embed.js";
import { chooseImage } from "./library.js";
import { pickFiles } from "./upload.js";
import { askForURL } from "./url-dialog.js";

const toolbar = byId("rd-toolbar");

/** @type {Record<string, string>} with Ctrl or Cmd */
const SHORTCUTS = {
  b: "bold",
  i: "italic",
  k: "link",
  e: "code",
  "shift+x": "strike",
  "shift+7": "numbers",
  "shift+8": "bullets",
  "shift+9": "quote",
  "alt+0": "paragraph",
  "alt+2": "h2",
  "alt+3": "h3",
};

async function embedVideo() {
  const address = await askForURL("video");
  const player = playerFor(address ?? "");
  if (player) writer().insert(player);
  else if (address) showToast(t("unknownVideo"), true);
}

/** @param {string} command */
export function run(command) {
  if (command === "image") chooseImage(writer().reservePlace());
  else if (command === "file") pickFiles(writer().reservePlace());
  else if (command === "video") embedVideo();
  else writer().run(command);
  showFormats();
}

function showFormats() {
  for (const button of all(toolbar, "[data-command]")) {
    const selector = FORMATS[button.dataset.command ?? ""];
    if (selector)
      button.setAttribute("aria-pressed", String(form.dataset.view === "rich" && around(selector) !== null));
  }
}

document.addEventListener("selectionchange", showFormats);

// The text keeps the focus, and a phone its keyboard.
toolbar.addEventListener("mousedown", (event) => event.preventDefault());
toolbar.addEventListener("click", (event) => {
  const command = closest(event.target, "[data-command]")?.dataset.command;
  if (command) run(command);
});

// The toolbar is one stop for Tab; the arrows move within it.
const buttons = all(toolbar, "button");
for (const button of buttons.slice(1)) button.tabIndex = -1;
toolbar.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const shown = buttons.filter((button) => button.offsetParent);
  const index = shown.indexOf(/** @type {HTMLElement} */ (event.target));
  if (step) shown.at((index + step) % shown.length)?.focus();
});

form.addEventListener(
  "keydown",
  (event) => {
    // AltGr, which types characters on many keyboards, reports itself as Ctrl and Alt.
    const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (!isCommand || isComposing(event) || !closest(event.target, "#rd-body, #rd-source")) return;
    const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
    const command = SHORTCUTS[`${event.altKey ? "alt+" : ""}${event.shiftKey ? "shift+" : ""}${key}`];
    if (!command) return;
    consume(event);
    run(command);
  },
  { capture: true },
);
