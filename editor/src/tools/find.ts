// The bar that finds and replaces.

import { showToast } from "../../../static/js/page.js";
import { t } from "../page/config.js";
import { byId, closest, consume, inputById, isComposing } from "../page/dom.js";
import { onSurfaceUpdate, type SearchStep, surface } from "../surface.ts";
import { eachFrame } from "./float.ts";

const bar = byId("rd-find");
const words = inputById("rd-find-words");
const replacement = inputById("rd-find-replacement");
const matchCase = byId("rd-find-case");

/** Gives the number of matches that are left. */
function search(step?: SearchStep): number {
  const query = {
    words: bar.hidden ? "" : words.value,
    replacement: replacement.value,
    matchCase: matchCase.ariaPressed === "true",
  };
  const { index, total } = surface()?.search(query, step) ?? { index: 0, total: 0 };
  byId("rd-find-count").textContent = query.words && t(total ? "find.count" : "find.none", { index, total });
  return total;
}

/** The focus goes back to the text, where undo works. */
function replaceAll(): void {
  const count = search();
  search("replaceAll");
  showToast(t("find.replaced", { count }));
  surface()?.focus();
}

export function openFind(): void {
  if (surface()?.hasSelectedText() && surface()?.element.contains(document.activeElement)) {
    words.value = getSelection()?.toString().split("\n")[0] ?? "";
  }
  bar.hidden = false;
  words.focus();
  words.select();
  search();
}

function close(): void {
  bar.hidden = true;
  search();
  surface()?.focus();
}

bar.addEventListener("input", (event) => {
  event.stopPropagation();
  search(event.target === words ? "first" : undefined);
});

bar.addEventListener("click", ({ target }) => {
  const step = closest(target, "[data-step]")?.dataset.step;
  if (step === "close") return close();
  if (step === "replaceAll") return replaceAll();
  if (step === "case") matchCase.ariaPressed = String(matchCase.ariaPressed !== "true");
  if (step) search(step === "case" ? "first" : (step as SearchStep));
});

bar.addEventListener("keydown", (event) => {
  if (isComposing(event)) return;
  if (event.key === "Escape") close();
  else if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  else search(event.target === replacement ? "replace" : event.shiftKey ? "previous" : "next");
  consume(event);
});

const recount = eachFrame(search);
onSurfaceUpdate((isEdit) => isEdit && !bar.hidden && recount());
