// A block holds the place of each file that is on its way.

import type { Node } from "prosemirror-model";
import type { Transaction } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { blockFor, newFigure } from "../model/blocks.ts";
import { alter, tag } from "../model/html.ts";
import { nodes } from "../model/schema.ts";
import { type Source, Upload, uploadById } from "../upload.ts";
import { endOf, findAll, insertBlocks, type Placed, perform } from "./place.ts";

function settle(tr: Transaction, { node, pos }: Placed, upload: Upload | undefined): void {
  const media = upload?.media && { ...upload.media, alt: upload.alt || upload.media.alt };
  let { html } = node.attrs;
  if (media && html) {
    html = alter(html, "img", (picture) => picture.setAttribute("src", media.url));
  } else if (media && node.isInline) {
    html = tag("img", { src: media.url, alt: media.alt });
  } else if (media) {
    const block = blockFor(media);
    const $pos = tr.doc.resolve(pos);
    const holder = node.type === nodes.media ? { node: $pos.parent, pos: $pos.before() } : { node, pos };
    // A file's name may have promised another kind than it is.
    if (block.type !== holder.node.type) return void tr.replaceWith(holder.pos, endOf(holder), block);
    html = (block.firstChild ?? block).attrs.html;
  }
  if (html || node.type === nodes.media) tr.setNodeAttribute(pos, "html", html).setNodeAttribute(pos, "upload", "");
  else tr.delete(pos, pos + node.nodeSize);
}

/** Undo, redo and the clipboard can all bring back the place of a file that has arrived since. */
export function settleUploads(tr: Transaction): Transaction {
  for (const placed of findAll(tr.doc, (node) => node.attrs.upload).reverse()) {
    const upload = uploadById(placed.node.attrs.upload);
    if (!upload || upload.state === "settled") settle(tr, placed, upload);
  }
  return tr;
}

export const startUpload = (view: EditorView, source: Source, alt = ""): string =>
  new Upload(source, () => view.dispatch(settleUploads(view.state.tr).setMeta("addToHistory", false)), alt).id;

export function insertFiles(view: EditorView, files: File[], asGallery = false): void {
  const blocks = files.map((file): Node => {
    const upload = startUpload(view, file);
    const isShown = /^(?:image|video|audio)\//.test(file.type) || /\.hei[cf]$/i.test(file.name);
    return isShown ? newFigure("", upload) : nodes.card.create({ upload });
  });
  const isGallery = asGallery && blocks.length > 1 && blocks.every(({ type }) => type === nodes.figure);
  perform(view, (tr) => insertBlocks(tr, isGallery ? [nodes.gallery.create(null, blocks)] : blocks));
}
