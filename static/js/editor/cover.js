// The cover image above the title.

import { form } from "./config.js";
import { byId, inputById } from "./dom.js";
import { chooseImage } from "./library.js";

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

for (const id of ["rd-cover-add", "rd-cover-change"]) {
  byId(id).addEventListener("click", () => chooseImage((media) => setCover(media.url)));
}
byId("rd-cover-remove").addEventListener("click", () => setCover(""));
address.addEventListener("change", showCover);
showCover();
