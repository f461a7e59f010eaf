// Pictures that come with pasted text are uploaded, since their addresses are temporary or somebody else's.

import type { Transaction } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { parse } from "../model/html.ts";
import { all } from "../page/dom.js";
import { startUpload } from "../rich/uploads.ts";
import { isWebAddress } from "../text.ts";

const isOnDisk = (picture: Element): boolean => /^file:/i.test(picture.getAttribute("src") ?? "");

/** Word's HTML points at files that a page cannot read, but the RTF beside it holds the same pictures in order. */
export function takeWordPictures(body: HTMLElement, rtf: string): boolean {
  const pictures = all(body, "img").filter(isOnDisk);
  const found = [...rtf.matchAll(/\\(png|jpeg)blip(?:\\[a-z]+-?\d* ?|\s|\{\\\*\\blipuid \w+\})*([\da-f\s]+)\}/g)];
  // Each may come a second time, for programs that know no shapes.
  const copies =
    found.length === pictures.length ? found : found.filter((one, index) => one[2] !== found[index - 1]?.[2]);
  if (copies.length !== pictures.length) return pictures.length === 0;
  for (const [index, [, type, hex]] of copies.entries()) {
    const bytes = hex.replace(/\s/g, "").replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16)));
    pictures[index].setAttribute("src", `data:image/${type};base64,${btoa(bytes)}`);
  }
  return true;
}

function fileFrom(address: string): File | null {
  const [, type, data] = /^data:(image\/[a-z+]+);base64,([a-z\d+/]+)=*$/i.exec(address) ?? [];
  if (!data || data.length % 4 === 1) return null;
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  return new File([bytes], type.replace("/", "."), { type });
}

export function uploadPictures(view: EditorView, tr: Transaction, from: number, to: number): void {
  tr.doc.nodesBetween(from, to, (node, pos) => {
    const picture =
      pos >= from &&
      !node.attrs.upload &&
      node.attrs.html?.includes("<img") &&
      parse(node.attrs.html).querySelector("img");
    if (!picture) return;
    const address = picture.getAttribute("src") ?? "";
    const file = node.type.name === "html" ? null : fileFrom(address);
    const source = file ?? (isWebAddress(address) && new URL(address).origin !== location.origin && new URL(address));
    if (!source) return;
    tr.setNodeAttribute(pos, "upload", startUpload(view, source, picture.getAttribute("alt") ?? ""));
    if (file) tr.setNodeAttribute(pos, "html", "");
  });
}
