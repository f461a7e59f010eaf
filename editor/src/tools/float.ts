// Places a panel beside something in the text, within what the bar and a phone's keyboard leave in sight.

import { computePosition, flip, offset, type Placement, shift, size } from "@floating-ui/dom";
import { byId } from "../page/dom.js";

const GAP = 8;
/** A list that has this much room stays under the line, where it covers nothing that was written. */
const LEAST_ROOM = "13rem";

export const phone = matchMedia("(pointer: coarse), (width < 34rem)");

/** How much of the window's top and bottom is covered. */
export function coveredEdges(): { top: number; bottom: number } {
  const top = (document.querySelector(".editor-top") as HTMLElement).offsetHeight;
  const bars = [byId("rd-toolbar"), byId("rd-foot")].map((bar) => bar.offsetHeight);
  return { top: top + GAP, bottom: (phone.matches ? bars[0] : 0) + bars[1] + GAP };
}

const placings = new Map<HTMLElement, () => unknown>();

addEventListener("resize", () => {
  for (const [panel, again] of placings) if (!panel.hidden) again();
});

/** A panel that clings stays in sight beside a block that is taller than the window. */
export async function float(
  panel: HTMLElement,
  box: () => DOMRect,
  placement: Placement,
  clings = false,
): Promise<void> {
  placings.set(panel, () => float(panel, box, placement, clings));
  const padding = { ...coveredEdges(), left: GAP, right: GAP };
  const room = size({
    padding,
    apply: ({ availableHeight }) => panel.style.setProperty("--room", `${availableHeight}px`),
  });
  const middleware = [offset(GAP), flip({ padding, crossAxis: false }), room, shift({ padding, crossAxis: clings })];
  panel.style.setProperty("--room", LEAST_ROOM);
  const { x, y } = await computePosition({ getBoundingClientRect: box }, panel, { placement, middleware });
  for (const [name, length] of Object.entries({ x, y })) panel.style.setProperty(`--${name}`, `${length}px`);
}

/** Runs once before the next frame, however often it is asked for. */
export function eachFrame(work: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      work();
    });
  };
}

// A phone's keyboard covers the page without resizing it.
function followKeyboard(): void {
  const { height, offsetTop, scale } = visualViewport as VisualViewport;
  const root = document.documentElement;
  const covered = scale > 1 ? 0 : Math.max(0, innerHeight - height - offsetTop);
  for (const id of ["rd-toolbar", "rd-inspector"]) byId(id).style.setProperty("--keyboard", `${covered}px`);
  (document.querySelector(".editor-top") as HTMLElement).style.top = `${scale > 1 ? 0 : offsetTop}px`;
  root.classList.toggle("has-keyboard", scale <= 1 && innerHeight - height > 120);
}

for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, followKeyboard);
