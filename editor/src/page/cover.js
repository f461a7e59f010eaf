// The cover image above the title.

import { Upload } from "../upload.ts";
import { form } from "./config.js";
import { byId, inputById } from "./dom.js";
import { chooseFromLibrary } from "./library.js";

const address = inputById("rd-field-cover");

export function showCover() {
  const isURL = /^(?:https?:|\/)/i.test(address.value);
  byId("rd-cover").hidden = !isURL;
  byId("rd-cover-add").hidden = isURL;
  if (isURL) byId("rd-cover-image").setAttribute("src", address.value);
}

/** @param {string} url */
function setCover(url) {
  address.value = url;
  showCover();
  form.dispatchEvent(new Event("input"));
}

/** @param {File[]} files */
const uploadCover = ([file]) => new Upload(file, ({ media }) => media && setCover(media.url));

for (const id of ["rd-cover-add", "rd-cover-change"]) {
  byId(id).addEventListener("click", () => chooseFromLibrary("image", ({ url }) => setCover(url), uploadCover));
}
byId("rd-cover-remove").addEventListener("click", () => setCover(""));
address.addEventListener("change", showCover);
showCover();
