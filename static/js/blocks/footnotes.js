// Shows a footnote beside its mark, on hover, focus or tap. A click with a mouse still goes to the note.

const LEAVE_MILLISECONDS = 250;
const MARGIN = 12;

const bubble = Object.assign(document.createElement("div"), { className: "prose rd-footnote", popover: "auto" });
bubble.setAttribute("role", "note");
let leaving = 0;
let pointerType = "";

/** @param {Event} event */
function markOf({ target }) {
  const mark =
    target instanceof Element ? target.closest(":is(.e-content, #rd-live) :is(sup a, a:has(sup))[href^='#']") : null;
  const note = mark && document.getElementById(mark.getAttribute("href")?.slice(1) ?? "");
  return mark && note?.matches(".footnotes li") ? { mark, note } : null;
}

/** @param {{mark: Element, note: Element}} found */
function show({ mark, note }) {
  clearTimeout(leaving);
  bubble.replaceChildren(...note.cloneNode(true).childNodes);
  for (const link of bubble.querySelectorAll("a[href^='#']")) {
    if (link.textContent?.startsWith("↩")) link.remove();
  }
  for (const part of bubble.querySelectorAll("[id]")) part.removeAttribute("id");
  bubble.lang = mark.closest("[lang]")?.getAttribute("lang") ?? "";
  bubble.dir = "auto";
  if (!bubble.isConnected) document.body.append(bubble);
  bubble.showPopover();
  const { left, top, bottom } = mark.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const across = Math.min(left - width / 2, document.documentElement.clientWidth - width - MARGIN);
  const fitsBelow = bottom + height + 2 * MARGIN < innerHeight;
  bubble.style.left = `${scrollX + Math.max(MARGIN, across)}px`;
  bubble.style.top = `${scrollY + (fitsBelow ? bottom + MARGIN / 2 : top - height - MARGIN / 2)}px`;
}

function hideSoon() {
  clearTimeout(leaving);
  leaving = setTimeout(() => bubble.matches(":hover") || bubble.remove(), LEAVE_MILLISECONDS);
}

document.addEventListener("pointerover", (event) => {
  pointerType = event.pointerType;
  if (pointerType !== "mouse") return;
  const found = markOf(event);
  if (found) show(found);
  else if (bubble.isConnected) hideSoon();
});

document.addEventListener("focusin", (event) => {
  const found = markOf(event);
  if (found?.mark.matches(":focus-visible")) show(found);
  else if (!found && !bubble.contains(/** @type {Node} */ (event.target))) bubble.remove();
});

document.addEventListener("click", (event) => {
  const found = markOf(event);
  if (!found) return;
  if (pointerType === "mouse" || event.detail === 0) return bubble.remove();
  event.preventDefault();
  show(found);
});
