// What is offered at the caret: emoji after a colon, and the blog's articles after an at sign.

import { byId, consume, isComposing, make } from "../page/dom.js";
import { onSurfaceUpdate, surface } from "../surface.ts";
import { findArticles } from "./articles.ts";
import { float } from "./float.ts";
import { Options } from "./options.ts";

const PAUSE_MILLISECONDS = 80;
const OFFERED_EMOJI = 8;

const list = byId("rd-suggestions");
const typedWord = (): string =>
  /(?<![!-~])(?::[a-z][\w+-]{1,30}|[@＠][^\s@＠]{0,30})$/.exec(surface()?.aroundCaret()?.before ?? "")?.[0] ?? "";

const options = new Options(list, ({ dataset }) => {
  const { length } = typedWord();
  close();
  surface()?.replaceBeforeCaret(length, dataset.emoji ?? "");
  if (dataset.url) surface()?.setLink(dataset.url, dataset.title ?? "");
});
let timer = 0;

async function findEmoji(start: string): Promise<HTMLElement[]> {
  const { gemoji } = await import("./emoji.ts");
  const begins = (name: string): boolean => name.startsWith(start);
  const named = gemoji.filter(({ names }) => names.some(begins)).sort((a, b) => a.names[0].length - b.names[0].length);
  return [...new Set([...named, ...gemoji.filter(({ tags }) => tags.some(begins))])]
    .slice(0, OFFERED_EMOJI)
    .map(({ emoji, names: [name] }, index) =>
      make("div", { id: `rd-emoji-${index}`, role: "option", "data-emoji": emoji }, make("span", {}, emoji), name),
    );
}

function close(): void {
  clearTimeout(timer);
  if (!list.hidden) options.close();
}

async function suggest(word: string): Promise<void> {
  const isEmoji = word.startsWith(":");
  // What was typed stands as text, so there is nothing to report if no offer can be made.
  const found = await (isEmoji ? findEmoji(word.slice(1)) : findArticles(word.slice(1), list)).catch(() => []);
  const text = surface();
  if (word !== typedWord()) return;
  if (!text?.element.contains(document.activeElement) || found.length === 0) return close();
  list.replaceChildren(...found);
  // Enter after someone's handle must stay a new line.
  options.open(text.element, isEmoji ? found[0] : undefined);
  float(list, () => text.selectionBox(), "bottom-start", true);
}

onSurfaceUpdate((isEdit) => {
  const word = isEdit ? typedWord() : "";
  if (isEdit || !typedWord()) clearTimeout(timer);
  if (word) timer = setTimeout(suggest, PAUSE_MILLISECONDS, word);
  else if (!list.hidden && !typedWord()) close();
});

addEventListener(
  "keydown",
  (event) => {
    if (list.hidden || isComposing(event)) return;
    if (event.key !== "Escape") return options.steer(event);
    consume(event);
    close();
  },
  { capture: true },
);

addEventListener("focusout", close);
