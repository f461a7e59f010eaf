// The toolbar. It floats at the selection, stands above Markdown, and on a phone sits on the keyboard.

import { form } from "../page/config.js";
import { all, byId, consume, isComposing } from "../page/dom.js";
import { onSurfaceUpdate, surface } from "../surface.ts";
import { eachFrame, float, phone } from "./float.ts";

const toolbar = byId("rd-toolbar");
const visible = (panel: HTMLElement, selector: string): HTMLElement[] =>
  all(panel, selector).filter((control) => control.checkVisibility());

let isSelecting = false;

function show(): void {
  const text = surface();
  const floats = form.dataset.view === "rich" && !phone.matches;
  const isAsked = toolbar.contains(document.activeElement);
  const isOffered = text?.hasSelectedText() && text.element === document.activeElement && !isSelecting;
  toolbar.classList.toggle("is-floating", floats);
  toolbar.hidden = !text || (floats && !isAsked && !isOffered);
  if (!text || toolbar.hidden) return;
  for (const button of all(toolbar, "[aria-pressed]"))
    button.ariaPressed = String(text.isActive(button.dataset.command ?? ""));
  if (floats) float(toolbar, () => text.selectionBox(), "top", true);
}

/** Moves the focus to the tools of the block, or else to the toolbar. */
export function focusTools(): void {
  const [control] = surface()?.hasSelectedText()
    ? []
    : visible(byId("rd-inspector"), "button, input, select, textarea");
  toolbar.hidden &&= control !== undefined;
  (control ?? visible(toolbar, "button")[0]).focus({ preventScroll: true });
}

/** Within a toolbar or a menu the arrows move the focus, and Escape gives it back to the text. */
export function steerFocus(panel: HTMLElement, forward: string, back: string): void {
  panel.addEventListener("keydown", (event) => {
    if (isComposing(event)) return;
    const buttons = visible(panel, "button");
    const index = buttons.indexOf(event.target as HTMLElement);
    const next = { [forward]: index + 1, [back]: index - 1, Home: 0, End: -1 }[event.key];
    if (event.key === "Escape") surface()?.focus();
    else if (next !== undefined && index >= 0) buttons.at(next % buttons.length)?.focus();
    else return;
    consume(event);
  });
}

steerFocus(toolbar, "ArrowRight", "ArrowLeft");

const showSoon = eachFrame(show);
onSurfaceUpdate(showSoon);
phone.addEventListener("change", showSoon);
for (const type of ["focusin", "focusout", "scroll", "resize"]) addEventListener(type, showSoon);
for (const type of ["mousedown", "mouseup", "dragend"]) {
  addEventListener(type, ({ target }) => {
    isSelecting = type === "mousedown" && Boolean(surface()?.element.contains(target as Node));
    showSoon();
  });
}
