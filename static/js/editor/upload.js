// Sends files one after another, each with a line of progress. One that fails stays, with its reason.

import { messageOf, sendFile } from "./api.js";
import { t } from "./config.js";
import { all, byId, inputById, make } from "./dom.js";
import { ApiError } from "./protocol.js";

/** @typedef {(media: import("./api.js").Media) => void} Receiver */

const tray = byId("rd-uploads");
let queue = Promise.resolve();

export const uploadsSettled = () => queue;
export const isUploading = () => tray.querySelector("progress") !== null;
export const failedUploads = () => all(tray, "li:has(.problem) > span").map((name) => name.textContent ?? "");

/**
 * @param {string} label
 * @param {() => void} onClick
 */
function button(label, onClick) {
  const element = make("button", { type: "button", class: "link" }, label);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {Iterable<File>} files
 * @param {Receiver} receive
 */
export function upload(files, receive) {
  for (const file of files) {
    const progress = make("progress", { "aria-label": t("uploading", { name: file.name }) });
    const row = make("li", {}, make("span", {}, file.name), progress);
    tray.append(row);
    queue = queue.then(async () => {
      try {
        receive(await sendFile(file, (fraction) => progress.setAttribute("value", String(fraction))));
        row.remove();
      } catch (error) {
        const retry = () => {
          row.remove();
          upload([file], receive);
        };
        progress.replaceWith(make("p", { class: "problem", role: "alert" }, messageOf(error)));
        if (error instanceof ApiError && error.isPassing) row.append(button(t("retry"), retry));
        row.append(button(t("dismiss"), () => row.remove()));
      }
    });
  }
}

/**
 * Lets the author choose files on their device.
 * @param {Receiver} receive
 * @param {string} [accept]
 */
export function pickFiles(receive, accept = "") {
  const picker = inputById("rd-file");
  picker.accept = accept;
  picker.value = "";
  picker.onchange = () => upload([...(picker.files ?? [])], receive);
  picker.click();
}
