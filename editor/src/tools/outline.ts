// The list of headings beside the text.

import { byId, consume, make } from "../page/dom.js";
import { onSurfaceUpdate, surface } from "../surface.ts";
import { eachFrame } from "./float.ts";

const outline = byId("rd-outline");
const list = byId("rd-outline-list");
/** In a narrower window the outline lies over the text. */
const hasRoom = matchMedia("(width >= 76rem)");

const refresh = eachFrame(() => {
  const items = (surface()?.headings() ?? []).map(({ level, text }, index) =>
    make("li", { "data-level": String(level) }, make("button", { type: "button", value: String(index) }, text || "…")),
  );
  if (!make("ol", { id: list.id }, ...items).isEqualNode(list)) list.replaceChildren(...items);
});

export function toggleOutline(): void {
  outline.hidden = !outline.hidden;
  byId("rd-tool-outline").ariaPressed = String(!outline.hidden);
  refresh();
  if (outline.hidden) surface()?.focus();
  else outline.focus({ preventScroll: true });
}

list.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if (!hasRoom.matches) toggleOutline();
  surface()?.headings()[Number(target.value)]?.visit();
});

outline.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  consume(event);
  toggleOutline();
});

onSurfaceUpdate(() => outline.hidden || refresh());
