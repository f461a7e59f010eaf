// What the page may show of an article's markup, which may have been typed a moment ago and not yet sanitized.

import { type Attributes, attributesOf, parse } from "./html.ts";

const SHOWN = new Set(
  `alt checked class colspan controls dir height href lang media open poster reversed rowspan scope sizes span src
  srcset start title type value width`.split(/\s+/),
);
const SHOWN_CLASS = /^(?:rd-|align-|custom-|footnote)/;
export const NEVER_SHOWN =
  "script, style, link, meta, base, object, embed, svg, form, button, select, textarea, dialog";

export function shown(attributes: Attributes): Attributes {
  const kept = Object.fromEntries(Object.entries(attributes).filter(([name]) => SHOWN.has(name)));
  kept.class &&= kept.class
    .split(" ")
    .filter((name) => SHOWN_CLASS.test(name))
    .join(" ");
  return kept;
}

export function display(html: string): Node[] {
  const body = parse(html);
  for (const element of body.querySelectorAll(`${NEVER_SHOWN}, input:not([type=checkbox])`)) element.remove();
  for (const element of body.querySelectorAll("*")) {
    const kept = shown(attributesOf(element));
    for (const name of element.getAttributeNames()) {
      if (name in kept && name !== "href") element.setAttribute(name, kept[name]);
      else element.removeAttribute(name);
    }
    if (element instanceof HTMLImageElement) {
      Object.assign(element, { loading: "lazy", decoding: "async", draggable: false, alt: element.alt });
    } else if (element instanceof HTMLIFrameElement) {
      Object.assign(element, { loading: "lazy", inert: true, sandbox: "allow-scripts allow-same-origin" });
    } else if (element instanceof HTMLMediaElement) {
      Object.assign(element, { preload: "metadata", controls: true });
    } else if (element instanceof HTMLInputElement) {
      element.inert = true;
    }
  }
  return [...body.childNodes];
}
