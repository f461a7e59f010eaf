// Only a browser can draw a diagram, so only a browser can tell that one is broken.

import type { Body } from "./body.ts";
import { parse } from "./model/html.ts";
import { call } from "./page/api.js";
import { all } from "./page/dom.js";

export const drawDiagram = (source: string): Promise<HTMLElement | null> =>
  import("../../static/js/blocks/diagrams.js").then(({ pictureFor }) => pictureFor(source)).catch(() => null);

/** The first words of each diagram that cannot be drawn. */
export async function brokenDiagrams(body: Body): Promise<string[]> {
  if (!/mermaid|rd-diagram/.test(body.content)) return [];
  const rendered = await call<{ content: string }>("/article/render", body).catch(() => null);
  const sources = all(parse(rendered?.content ?? ""), "pre.rd-diagram").map(({ textContent }) => textContent.trim());
  const drawn = await Promise.all(sources.map(drawDiagram));
  return sources.filter((_, index) => !drawn[index]).map((source) => source.replace(/\s+/g, " ").slice(0, 40));
}
