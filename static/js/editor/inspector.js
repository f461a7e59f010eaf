// The small panel under the table, code block or figure in hand: its rows, its language, its alt text and caption.

import { around, caret, moveInto, paragraphAfter, select } from "./caret.js";
import { all, byId, closest, inputById, isComposing, make } from "./dom.js";
import { edit, frame, isEmpty, jodit, surface } from "./rich.js";
import { changeTable } from "./table.js";

const panel = byId("rd-inspector");
const language = inputById("rd-code-language");
const alt = inputById("rd-image-alt");
const caption = inputById("rd-image-caption");

/** @type {HTMLElement | null} */
let subject = null;

const captionOf = () => subject?.closest("figure")?.querySelector("figcaption");
const codeOf = () => subject?.querySelector("code") ?? subject;

function place() {
  if (!subject?.isConnected) return inspect(null);
  const box = (subject.closest("figure") ?? subject).getBoundingClientRect();
  const top = Math.min(box.bottom + 6, innerHeight - panel.offsetHeight - 44);
  panel.style.top = `${Math.max(top, box.top) - frame.getBoundingClientRect().top}px`;
}

/** @param {HTMLElement | null} element */
function inspect(element) {
  subject = element;
  panel.hidden = !element;
  if (!element) return;
  for (const control of all(panel, "[data-for]")) control.hidden = !element.matches(control.dataset.for ?? "");
  language.value = /language-(\S+)/.exec(codeOf()?.className ?? "")?.[1] ?? "";
  alt.value = element.getAttribute("alt") ?? "";
  caption.value = captionOf()?.textContent ?? "";
  place();
}

function followCaret() {
  if (document.activeElement !== surface) return;
  const { startContainer, startOffset, collapsed } = caret();
  const selected = collapsed ? null : startContainer.childNodes[startOffset];
  if (selected instanceof HTMLImageElement) return inspect(selected);
  inspect(around("pre, table") ?? around("figure")?.querySelector("img, iframe, video, audio") ?? null);
}

/** The figure around the subject, made if it stands in a paragraph. */
function figureOf(/** @type {HTMLElement} */ media) {
  const existing = media.closest("figure");
  if (existing) return existing;
  const figure = make("figure");
  const piece = media.closest("a, picture") ?? media;
  const paragraph = piece.closest("p");
  (paragraph ?? piece).after(figure);
  figure.append(piece);
  if (paragraph && isEmpty(paragraph)) paragraph.remove();
  return figure;
}

language.addEventListener("input", () => {
  const code = codeOf();
  const name = language.value.toLowerCase().replace(/[^\w+#.-]/g, "");
  code?.classList.remove(...[...code.classList].filter((each) => each.startsWith("language-")));
  if (name) code?.classList.add(`language-${name}`);
  if (!code?.className) code?.removeAttribute("class");
});

alt.addEventListener("input", () => subject?.setAttribute("alt", alt.value));

caption.addEventListener("input", () => {
  if (!subject) return;
  if (caption.value) (captionOf() ?? figureOf(subject).appendChild(make("figcaption"))).textContent = caption.value;
  else captionOf()?.remove();
  place();
});

panel.addEventListener("change", () => jodit.synchronizeValues());

panel.addEventListener("keydown", (event) => {
  const isDone = event.key === "Escape" || (event.key === "Enter" && event.target instanceof HTMLInputElement);
  if (!isDone || isComposing(event)) return;
  event.preventDefault();
  const figure = subject?.closest("figure");
  if (figure) edit(() => moveInto(paragraphAfter(figure)));
  else select(caret());
});

panel.addEventListener("click", (event) => {
  const action = closest(event.target, "[data-action]")?.dataset.action;
  const target = subject?.closest("figure") ?? subject;
  if (!action || !target) return;
  if (action !== "remove") return changeTable(action);
  edit(() => {
    moveInto(target.closest("p") ?? paragraphAfter(target));
    target.remove();
  });
});

surface.addEventListener("click", (event) => {
  const image = closest(event.target, "img");
  if (!image) return;
  const range = new Range();
  range.selectNode(image);
  select(range);
});

document.addEventListener("selectionchange", followCaret);
document.addEventListener("focusin", (event) => {
  if (!closest(event.target, "#rd-rich")) inspect(null);
});
surface.addEventListener("input", followCaret);
addEventListener("scroll", place, { passive: true });
new ResizeObserver(place).observe(surface);
