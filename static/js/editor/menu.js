// The insert menu, opened by its button or by a slash on an empty line.

import { currentLine, moveInto, propOpen } from "./caret.js";
import { all, byId, closest, consume, isComposing } from "./dom.js";
import { edit, surface, textIn } from "./rich.js";
import { run } from "./toolbar.js";

const menu = byId("rd-insert");
const opener = byId("rd-insert-open");
const items = all(menu, "[data-command]");

/** @type {HTMLElement | null} the paragraph that holds the slash */
let slashLine = null;
let active = items[0];

/** @param {HTMLElement} item */
function activate(item) {
  active = item;
  for (const each of items) each.setAttribute("aria-selected", String(each === item));
  document.activeElement?.setAttribute("aria-activedescendant", item.id);
  item.scrollIntoView({ block: "nearest" });
}

function close() {
  menu.hidden = true;
  slashLine = null;
  opener.setAttribute("aria-expanded", "false");
  document.querySelector("[aria-activedescendant]")?.removeAttribute("aria-activedescendant");
}

/** @param {HTMLElement} anchor */
function open(anchor, query = "") {
  for (const item of items) {
    item.hidden = !`${item.textContent} ${item.dataset.command}`.toLowerCase().includes(query);
  }
  const first = items.find((item) => !item.hidden);
  if (!first) return close();
  menu.hidden = false;
  opener.setAttribute("aria-expanded", "true");
  const box = anchor.getBoundingClientRect();
  const fitsBelow = box.bottom + menu.offsetHeight + 12 < (visualViewport?.height ?? innerHeight);
  menu.style.top = `${fitsBelow ? box.bottom + 6 : Math.max(8, box.top - menu.offsetHeight - 6)}px`;
  menu.style.left = `${Math.max(8, Math.min(box.left, innerWidth - menu.offsetWidth - 8))}px`;
  activate(first);
}

/** @param {HTMLElement} item */
function choose(item) {
  const line = slashLine;
  close();
  if (line) {
    edit(() => {
      line.replaceChildren();
      propOpen(line);
      moveInto(line);
    });
  }
  run(item.dataset.command ?? "");
}

surface.addEventListener("input", () => {
  const line = currentLine();
  // Where a Latin keyboard has the slash, a Japanese one types ・ and a Chinese one 、.
  const query = line?.matches("p") ? /^[/・、](\S*)$/.exec(textIn(line).normalize("NFKC"))?.[1] : undefined;
  if (!line || query === undefined || line.querySelector("img") || (query && line !== slashLine)) return close();
  slashLine = line;
  open(line, query.toLowerCase());
});

opener.addEventListener("click", () => (menu.hidden ? open(opener) : close()));
menu.addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("click", (event) => {
  const item = closest(event.target, "#rd-insert [data-command]");
  if (item) choose(item);
  else if (!closest(event.target, "#rd-insert-open")) close();
});

document.addEventListener(
  "keydown",
  (event) => {
    if (menu.hidden || isComposing(event)) return;
    const shown = items.filter((item) => !item.hidden);
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) activate(shown[(shown.indexOf(active) + step + shown.length) % shown.length]);
    else if (event.key === "Enter" || event.key === "Tab") choose(active);
    else if (event.key === "Escape") close();
    else return slashLine ? undefined : close();
    consume(event);
  },
  { capture: true },
);
