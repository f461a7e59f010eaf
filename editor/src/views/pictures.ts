// Pictures, players and galleries. The server knows their sizes and rows, so they stand as they will for readers.

import type { NodeViewConstructor } from "prosemirror-view";
import { display, shown } from "../model/display.ts";
import { tag } from "../model/html.ts";
import { all, make } from "../page/dom.js";
import { askToRender } from "./rendering.ts";
import { viewOf } from "./source.ts";
import { follow, stopEvent } from "./whole.ts";

/** Holds the room of a picture that is still to load, and lets that be a smaller copy. */
function measure(picture: HTMLImageElement | null, rendered: Element): void {
  if (!picture || picture.complete) return;
  for (const name of ["width", "height", "srcset"]) {
    const value = rendered.querySelector("img")?.getAttribute(name);
    if (value) picture.setAttribute(name, value);
  }
}

export const mediaView: NodeViewConstructor = (first) => {
  const dom = make("div", { class: "media" });
  const show = (html: string): void => {
    const [old, next] = [dom.firstChild, display(html)];
    // A picture that was loaded again for each letter of its alt text would flicker.
    if (old instanceof HTMLImageElement && next[0] instanceof HTMLImageElement && old.src === next[0].src) {
      old.alt = next[0].alt;
      dom.replaceChildren(old);
      return;
    }
    dom.replaceChildren(...next);
    askToRender(dom, html.includes("<img") ? html : "", (rendered) => measure(dom.querySelector("img"), rendered));
  };
  return viewOf(first, { dom, stopEvent }, follow(dom, show));
};

function layOut(gallery: HTMLElement, rendered: Element): void {
  const tiles = all(gallery, ".media:has(img)");
  const sizeOf = (picture: Element, side: string): number => Number(picture.getAttribute(side));
  for (const row of all(rendered, ".rd-row")) {
    const pictures = all(row, "img");
    const across = pictures.reduce((sum, picture) => sum + sizeOf(picture, "width"), 0);
    for (const picture of pictures) {
      const [width, height] = [sizeOf(picture, "width"), sizeOf(picture, "height")];
      const style = tiles.shift()?.style;
      if (style)
        style.cssText = `--gaps: ${pictures.length - 1}; --share: ${width / across}; --shape: ${width / height}`;
    }
  }
}

export const galleryView: NodeViewConstructor = (first) => {
  const dom = make("div", shown(first.attrs.attributes));
  const update = (node: typeof first): boolean => {
    if (!node.sameMarkup(first)) return false;
    const figures = node.children.map(({ firstChild }) => tag("figure", {}, firstChild?.attrs.html));
    askToRender(dom, tag("div", { class: "rd-gallery" }, figures.join("")), (rendered) => layOut(dom, rendered));
    return true;
  };
  update(first);
  return { dom, contentDOM: dom, update };
};
