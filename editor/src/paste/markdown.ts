// Pasted text goes in at once as it is. If it is Markdown or an address, the server's reading then takes its place.

import { Plugin, TextSelection } from "prosemirror-state";
import { Mapping } from "prosemirror-transform";
import type { EditorView } from "prosemirror-view";
import { showToast } from "../../../static/js/page.js";
import { cardHTML } from "../model/blocks.ts";
import { readDocument } from "../model/document.ts";
import { escapeText, tag } from "../model/html.ts";
import { nodes } from "../model/schema.ts";
import { call } from "../page/api.js";
import { t } from "../page/config.js";
import { endOf, findAll, insertBlocks, perform } from "../rich/place.ts";
import { asidesIn, escapeTags } from "../text.ts";
import { insertClip } from "./insert.ts";

const FRONT_MATTER = /^---\n([\w-]+:[\s\S]*?\n)---\n/;

const following = new Set<Mapping>();

/** Keeps up with what is typed while the server is asked. */
export const pendingPastes = new Plugin({
  state: {
    init() {},
    apply(tr) {
      for (const mapping of following) mapping.appendMapping(tr.mapping);
    },
  },
});

async function readMarkdown(view: EditorView, markdown: string): Promise<string | null> {
  const read = (content: string) =>
    call<{ content: string; removed?: string[] }>("/article/render", { content, format: "markdown" }).catch(() => null);
  let reply = await read(markdown);
  if (reply?.removed) reply = await read(escapeTags(markdown));
  const lost = reply ? [...(reply.removed ?? []), ...asidesIn(markdown)] : [];
  if (lost.length > 0) showToast(t("pastedWithout", { parts: lost.join(" ") }), true);
  while (view.composing)
    await new Promise((resolve) =>
      view.dom.addEventListener("compositionend", () => setTimeout(resolve), { once: true }),
    );
  return reply?.content ?? null;
}

export function insertPlainText(view: EditorView, text: string): void {
  const paragraphs = text.split(/\n{2,}/).map((lines) => tag("p", {}, escapeText(lines).replaceAll("\n", "<br>")));
  if (!text.includes("\n")) perform(view, (tr) => Boolean(tr.insertText(text).setMeta("isAction", true)));
  else perform(view, (tr) => insertClip(tr, { doc: readDocument(paragraphs.join("")), isWhole: false }));
}

export async function insertMarkdown(view: EditorView, text: string, markdown: string): Promise<void> {
  const start = view.state.selection.from;
  insertPlainText(view, text);
  const end = view.state.selection.from;
  const pasted = view.state.doc.textBetween(start, end);
  const mapping = new Mapping();
  following.add(mapping);
  const html = await readMarkdown(view, markdown.replace(FRONT_MATTER, "```yaml\n$1```\n"));
  following.delete(mapping);
  if (html === null) return showToast(t("pastedAsText"), true);
  const [from, to] = [mapping.map(start), mapping.map(end, -1)];
  const { tr, doc, selection } = view.state;
  if (from >= to || doc.textBetween(from, to) !== pasted) return;
  tr.setSelection(TextSelection.between(doc.resolve(from), doc.resolve(to)));
  insertClip(tr, { doc: readDocument(html), isWhole: false });
  if (selection.from === to) tr.scrollIntoView();
  else tr.setSelection(selection.map(tr.doc, tr.mapping));
  view.dispatch(tr);
}

/** Only the server knows which addresses have a player, and which are files of the library. */
export async function insertAddress(view: EditorView, address: string): Promise<void> {
  const card = nodes.card.create({ html: cardHTML("rd-card", address) });
  perform(view, (tr) => insertBlocks(tr, [card]));
  const block = readDocument((await readMarkdown(view, address)) ?? "").child(0);
  const [place] = findAll(view.state.doc, (node) => node === card);
  if (!place || block.isTextblock || block.eq(card)) return;
  const { tr } = view.state;
  if (block.type === nodes.card)
    view.dispatch(tr.setNodeAttribute(place.pos, "html", block.attrs.html).setMeta("addToHistory", false));
  else view.dispatch(tr.replaceWith(place.pos, endOf(place), block));
}
