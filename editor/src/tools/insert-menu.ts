// The menu that a slash opens.

import { all, byId, consume, isComposing } from "../page/dom.js";
import { onSurfaceUpdate, surface } from "../surface.ts";
import { run } from "./commands.ts";
import { float } from "./float.ts";
import { Options } from "./options.ts";

const list = byId("rd-insert");
const options = new Options(list, (option) => {
  close();
  removeSlash();
  run(option.dataset.insert ?? "");
});
let isSlashOurs = false;

/** Within a line, a slash counts only where a word of Latin letters or an address does not go on. */
function typedSlash(): { query: string; isAlone: boolean } | null {
  const line = surface()?.aroundCaret();
  const match = line && /(?<![!-~])[/／]([^\s/／][^/／]{0,23})?$/.exec(line.before);
  if (!match) return null;
  const slash = { query: match[1] ?? "", isAlone: match.index === 0 && line.after === "" };
  return slash.isAlone || slash.query ? slash : null;
}

function removeSlash(): void {
  const slash = typedSlash();
  if (slash) surface()?.replaceBeforeCaret(slash.query.length + 1, "");
}

/** Neither width, case nor the kind of kana tells two spellings apart. */
const fold = (words: string): string =>
  words
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60))
    .replace(/[\s']/g, "");

/** Lower is better, and Infinity is no match. */
function rank(option: HTMLElement, query: string): number {
  const names = (option.dataset.names ?? "").split(",").map(fold);
  if (names.includes(query)) return 0;
  if (names[0].startsWith(query)) return 1;
  return names.some((name) => name.startsWith(query)) ? 2 : Number.POSITIVE_INFINITY;
}

function close(): void {
  isSlashOurs = false;
  if (!list.hidden) options.close();
}

function dismiss(): void {
  if (isSlashOurs && typedSlash()?.query === "") removeSlash();
  close();
}

onSurfaceUpdate((isEdit) => {
  const text = surface();
  const slash = isEdit || !list.hidden ? typedSlash() : null;
  if (!text || !slash || !text.element.contains(document.activeElement)) return close();
  const query = fold(slash.query);
  for (const option of all(list, "[role=option]")) {
    option.hidden = !Number.isFinite(rank(option, query)) || !(slash.isAlone || "inline" in option.dataset);
  }
  const [best] = query ? options.shown.toSorted((a, b) => rank(a, query) - rank(b, query)) : options.shown;
  if (!best) return close();
  list.classList.toggle("is-filtered", query !== "");
  options.open(text.element, best);
  float(list, () => text.selectionBox(), "bottom-start", true);
});

addEventListener(
  "keydown",
  (event) => {
    if (list.hidden || isComposing(event)) return;
    if (event.key !== "Escape") return options.steer(event);
    consume(event);
    dismiss();
  },
  { capture: true },
);

document.addEventListener("pointerdown", ({ target }) => {
  if (!list.hidden && !(target as Element).closest("#rd-insert, [data-command=insert]")) dismiss();
});

export function toggleInsertMenu(): void {
  if (!list.hidden) {
    dismiss();
    return;
  }
  surface()?.focus();
  surface()?.startSlash();
  isSlashOurs = true;
}
