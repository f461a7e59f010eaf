// The dialog that offers the images already uploaded, or uploads another.

import { call, messageOf } from "./api.js";
import { t } from "./config.js";
import { byId, dialogById, inputById, make } from "./dom.js";
import { pickFiles } from "./upload.js";

const SEARCH_MILLISECONDS = 200;

const dialog = dialogById("rd-library");
const search = inputById("rd-library-search");
const grid = byId("rd-library-grid");
const note = byId("rd-library-note");
const more = byId("rd-library-more");

/** @type {import("./upload.js").Receiver} */
let receive;
let pageNo = 1;
let latest = 0;
let timer = 0;

/** @param {import("./api.js").Media} media */
function tile(media) {
  const image = make("img", { src: media.thumbnail || media.url, alt: "", loading: "lazy" });
  const button = make("button", { type: "button" }, image, make("span", {}, media.title));
  button.addEventListener("click", () => {
    dialog.close();
    receive(media);
  });
  return make("li", {}, button);
}

/** @param {number} page */
async function load(page) {
  const request = ++latest;
  try {
    const query = new URLSearchParams({ q: search.value, kind: "image", pageNo: String(page) });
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

/** @param {import("./upload.js").Receiver} receiver */
export function chooseImage(receiver) {
  receive = receiver;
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
  pickFiles(receive, "image/*,.heic,.heif");
});
