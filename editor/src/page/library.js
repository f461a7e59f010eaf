// The dialog that offers the files already uploaded, or uploads more.

import { PICTURES, pickFiles } from "../upload.ts";
import { call, messageOf } from "./api.js";
import { t } from "./config.js";
import { byId, dialogById, inputById, make } from "./dom.js";

/** @typedef {import("./api.js").Media} Media */

const SEARCH_MILLISECONDS = 200;

const dialog = dialogById("rd-library");
const search = inputById("rd-library-search");
const grid = byId("rd-library-grid");
const note = byId("rd-library-note");
const more = byId("rd-library-more");

/** @type {{kind: string, onMedia: (media: Media) => void, onFiles: (files: File[]) => void}} */
let asker;
let pageNo = 1;
let latest = 0;
let timer = 0;

/** @param {Media} media */
function tile(media) {
  const image = media.thumbnail
    ? make("img", { src: media.thumbnail, alt: "", loading: "lazy" })
    : make("b", { "aria-hidden": "true" }, media.url.slice(media.url.lastIndexOf(".") + 1));
  const button = make("button", { type: "button" }, image, make("span", {}, media.title));
  button.addEventListener("click", () => {
    dialog.close();
    asker.onMedia(media);
  });
  return make("li", {}, button);
}

/** @param {number} page */
async function load(page) {
  const request = ++latest;
  try {
    const query = new URLSearchParams({ q: search.value, kind: asker.kind, pageNo: String(page) });
    const found = await call(`/media/list?${query}`);
    if (request !== latest) return;
    pageNo = page;
    if (page === 1) grid.replaceChildren();
    grid.append(...found.list.map(tile));
    more.hidden = !found.hasNext;
    note.textContent = found.total ? "" : t(search.value ? "library.noMatch" : "library.empty");
  } catch (error) {
    note.textContent = messageOf(error);
  }
}

/**
 * @param {"image" | ""} kind of the files to offer, or "" for all
 * @param {(typeof asker)["onMedia"]} onMedia
 * @param {(typeof asker)["onFiles"]} onFiles
 */
export function chooseFromLibrary(kind, onMedia, onFiles) {
  asker = { kind, onMedia, onFiles };
  byId("rd-library-title").textContent = t(kind ? "library" : "library.file");
  grid.replaceChildren();
  dialog.showModal();
  load(1);
}

search.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => load(1), SEARCH_MILLISECONDS);
});
more.addEventListener("click", () => load(pageNo + 1));
byId("rd-library-upload").addEventListener("click", () => {
  dialog.close();
  pickFiles(asker.kind ? PICTURES : "", asker.onFiles);
});
