// Has the server render formulas, cards and pictures. All go in one request, since equations share their numbers and macros.

import { parse } from "../model/html.ts";
import { call } from "../page/api.js";
import { all, byId, make } from "../page/dom.js";

const PAUSE_MILLISECONDS = 120;
/** A card is fetched some time after the article is saved. */
const CARD_WAITS_SECONDS = [2, 2, 3, 5, 10, 20, 40];

const sources = new WeakMap<Element, string>();
const painters = new WeakMap<Element, (rendered: Element) => void>();
const painted = new WeakMap<Element, string>();
let timer = 0;
let latest = 0;

/** Only the check before publishing says what is wrong with a formula. */
async function explain(holder: HTMLElement, content: string): Promise<void> {
  const found = await call<{ warnings: string[] }>("/article/check", { content, format: "html" }).catch(() => null);
  if (sources.get(holder) === content) holder.dataset.problem = holder.title = found?.warnings.join(" ") ?? "";
}

function paint(holder: HTMLElement, rendered: Element): void {
  if (painted.get(holder) === rendered.innerHTML) return;
  painted.set(holder, rendered.innerHTML);
  const isBroken = rendered.querySelector(".rd-math") !== null;
  holder.classList.toggle("is-broken", isBroken);
  holder.dataset.problem = holder.title = "";
  if (isBroken) explain(holder, sources.get(holder) ?? "");
  for (const link of rendered.querySelectorAll("a")) link.removeAttribute("href");
  for (const stop of rendered.querySelectorAll("[tabindex]:not(.rd-formula)")) stop.removeAttribute("tabindex");
  const line = holder.matches("span") ? rendered.firstElementChild : null;
  holder.replaceChildren(...(line ?? rendered).childNodes);
}

async function renderAll(attempt = 0): Promise<void> {
  const request = ++latest;
  const holders = all(byId("rd-rich"), ".rendering, .media, .rd-gallery").filter((holder) => sources.get(holder));
  if (holders.length === 0) return;
  const content = holders.map((holder) => `<div>${sources.get(holder)}</div>`).join("");
  // While the server is away the source stands in, and the save state tells why.
  const reply = await call<{ html: string }>("/article/render", { content, format: "html" }).catch(() => null);
  if (request !== latest) return;
  const results = [...parse(reply?.html ?? "").children];
  const isWaiting = !reply || reply.html.includes("rd-plain-link");
  if (results.length === holders.length)
    for (const [index, holder] of holders.entries()) painters.get(holder)?.(results[index]);
  const wait = CARD_WAITS_SECONDS[attempt];
  if (isWaiting && wait) timer = setTimeout(renderAll, wait * 1000, attempt + 1);
}

export function renderSoon(): void {
  latest++;
  clearTimeout(timer);
  timer = setTimeout(renderAll, PAUSE_MILLISECONDS);
}

export const newRendering = (tag: "div" | "span"): HTMLElement =>
  make(tag, { class: "rendering", contenteditable: "false" });

/** Reports whether the markup is new to the holder. */
export function askToRender(holder: HTMLElement, html: string, painter: (rendered: Element) => void): boolean {
  if (sources.get(holder) === html) return false;
  sources.set(holder, html);
  painters.set(holder, painter);
  renderSoon();
  return true;
}

/** The last rendering stays until the next arrives. Before the first, and while offline, the stand-in shows. */
export function render(holder: HTMLElement, html: string, standIn: (Node | string)[]): void {
  if (!askToRender(holder, html, (rendered) => paint(holder, rendered))) return;
  if (html && painted.has(holder) && navigator.onLine) return;
  painted.delete(holder);
  holder.replaceChildren(...standIn);
}

addEventListener("online", renderSoon);
