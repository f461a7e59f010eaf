// Runs a command by its name, whether a button, a menu or a shortcut asks for it.

import { keydownHandler } from "prosemirror-keymap";
import { insertFiles, insertMedia, toggleHTML } from "../body.ts";
import { undoSwitch } from "../format.ts";
import { config, form } from "../page/config.js";
import { all, byId, closest, consume, dialogById, isComposing } from "../page/dom.js";
import { chooseFromLibrary } from "../page/library.js";
import { surface } from "../surface.ts";
import { PICTURES, pickFiles } from "../upload.ts";
import { openFind } from "./find.ts";
import { toggleInsertMenu } from "./insert-menu.ts";
import "./suggestions.ts";
import { askForAddress } from "./link.ts";
import { toggleOutline } from "./outline.ts";
import { focusTools } from "./toolbar.ts";

const isMac = /Mac|iP/.test(navigator.platform);

function toggleFocusMode(): void {
  byId("rd-tool-focus").ariaPressed = String(form.classList.toggle("is-focused"));
  surface()?.focus();
}

/** These work wherever the focus is. */
const OF_THE_PAGE: Record<string, () => void> = {
  source: () => toggleHTML(),
  find: () => openFind(),
  outline: () => toggleOutline(),
  focus: toggleFocusMode,
  shortcuts: () => dialogById("rd-shortcuts").showModal(),
};

const WITH_A_QUESTION: Record<string, () => void> = {
  insert: () => toggleInsertMenu(),
  tools: () => focusTools(),
  link: () => askForAddress("link"),
  card: () => askForAddress("card"),
  embed: () => askForAddress("embed"),
  image: () => chooseFromLibrary("image", insertMedia, insertFiles),
  file: () => chooseFromLibrary("", insertMedia, insertFiles),
  gallery: () => pickFiles(PICTURES, (files) => surface()?.insertFiles(files, true)),
};

export function run(command: string): void {
  const special = OF_THE_PAGE[command] ?? WITH_A_QUESTION[command];
  if (special) special();
  else if (command !== "undo" || !undoSwitch()) surface()?.run(command);
}

function runsHere(command: string): boolean {
  if (document.querySelector("dialog:modal") || !surface()) return false;
  const isInText = surface()?.element.contains(document.activeElement);
  if (!isInText && !(command in OF_THE_PAGE)) return false;
  run(command);
  return true;
}

const handleKey = keydownHandler(
  Object.fromEntries(Object.entries(config.keys).map(([keys, command]) => [keys, () => runsHere(command)])),
);

addEventListener(
  "keydown",
  (event) => {
    // AltGr types letters on many keyboards, and Windows reports it as Ctrl and Alt.
    const isShortcut = event.key && !isComposing(event) && !event.getModifierState("AltGraph");
    if (isShortcut && handleKey({} as never, event)) consume(event);
  },
  { capture: true },
);

// A tool leaves the focus in the text, and a phone's keyboard up.
form.addEventListener("mousedown", (event) => closest(event.target, "[data-command]") && event.preventDefault());
form.addEventListener("click", ({ target }) => {
  const command = closest(target, "[data-command]")?.dataset.command;
  if (command) run(command);
});

const spell = (keys: string): string =>
  isMac ? keys.replace("Mod+", "⌘").replace("Alt+", "⌥").replace("Shift+", "⇧") : keys.replace("Mod", "Ctrl");

for (const keys of all(document, "kbd.keys")) keys.textContent = spell(keys.textContent);
for (const tool of all(document, "[title*='Mod+']")) tool.title = spell(tool.title);
