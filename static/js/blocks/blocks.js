// Brings an article's blocks to life. Whatever is heavy is loaded on first use.

import "./footnotes.js";

/** Renderings, as opposed to the stored form that the rich-text editor shows. */
const RENDERED = ":is(.e-content:not(#rd-body), #rd-live)";

export function drawDiagrams() {
  const sources = document.querySelectorAll(`${RENDERED} pre.rd-diagram`);
  if (sources.length > 0) import("./diagrams.js").then((module) => module.drawAll([...sources]));
}

/** @param {HTMLAnchorElement} placeholder */
function loadPlayer(placeholder) {
  const template = placeholder.parentElement?.querySelector("template");
  const player = template && document.importNode(template.content, true).querySelector("iframe");
  if (!player) return;
  placeholder.replaceWith(player);
  player.focus();
}

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest(`${RENDERED} :is(.rd-zoom, .rd-embed > a)`);
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (!link.matches(".rd-zoom")) return loadPlayer(link);
  import("./lightbox.js").then((module) => module.open(link)).catch(() => location.assign(link.href));
});

drawDiagrams();
