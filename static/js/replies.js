// Keeps the forms that are open under comments, with what was typed, when the list around them is replaced.

const { htmx } = /** @type {{htmx: {process(element: Element): void}}} */ (/** @type {unknown} */ (window));

/** @param {Event} event */
const sourceOf = (event) => /** @type {HTMLElement} */ (/** @type {CustomEvent} */ (event).detail.ctx.sourceElement);

document.addEventListener("htmx:before:request", (event) => {
  const open = document.getElementById(sourceOf(event).dataset.opens ?? "");
  if (!open) return;
  event.preventDefault();
  open.querySelector("textarea")?.focus();
});

document.addEventListener("click", (event) => {
  const cancel = /** @type {Element} */ (event.target).closest(".slot [data-dismiss]");
  if (!cancel) return;
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (cancel.closest("form"));
  /** @type {HTMLElement | null} */
  const opener = document.querySelector(`[data-opens="${form.id}"]`);
  // The opener is gone if its comment has left the page.
  const next = opener ?? /** @type {HTMLElement} */ (form.parentElement);
  if (!opener) next.tabIndex = -1;
  form.remove();
  next.focus();
});

/** @type {Map<Element, HTMLElement>} each form that a swap may take away, with its slot */
const watched = new Map();

document.addEventListener("htmx:before:swap", (event) => {
  for (const form of document.querySelectorAll(".slot > form")) {
    if (form === sourceOf(event)) watched.delete(form);
    else if (form.querySelector("textarea")?.value) watched.set(form, /** @type {HTMLElement} */ (form.parentElement));
  }
});

// A form that has left its slot was cancelled. One that has left the page together with its slot is put back.
new MutationObserver(() => {
  for (const [form, slot] of watched) {
    if (form.isConnected) continue;
    watched.delete(form);
    if (slot.isConnected) continue;
    const copy = /** @type {HTMLElement} */ (form.cloneNode(true));
    copy.querySelector("[autofocus]")?.removeAttribute("autofocus");
    (document.getElementById(copy.dataset.slot ?? "") ?? document.getElementById("rd-slot-0"))?.append(copy);
    htmx.process(copy);
  }
}).observe(document.body, { childList: true, subtree: true });
