// Reads and fills the whole form as the API's fields.

import { getBody, setBody } from "../body.ts";
import { config, form, t } from "./config.js";
import { showCover } from "./cover.js";
import { getDate, setDate } from "./date.js";
import { all } from "./dom.js";
import { numeralOf } from "./protocol.js";
import { getTags, setTags } from "./tags.js";

/** @typedef {import("./protocol.js").Fields} Fields */

/** The body and the date are read by their own modules, and the rest of these are no part of the article. */
const OTHERS = "[type=hidden], #rd-source, #rd-format, .date-fields *, .panes *, #rd-group *, #rd-original *";

const controls = /** @type {HTMLInputElement[]} */ (all(form, `:is(input, textarea, select)[name]:not(${OTHERS})`));

/** @param {string} name */
export const field = (name) => /** @type {HTMLInputElement} */ (controls.find((control) => control.name === name));

/** @param {HTMLInputElement} control */
function valueIn(control) {
  if (control.type === "checkbox") return control.checked;
  return control.inputMode === "numeric" ? numeralOf(control.value) : control.value;
}

export const readFields = () =>
  /** @type {Fields} */ ({
    ...getBody(),
    ...Object.fromEntries(controls.map((control) => [control.name, valueIn(control)])),
    issueTime: getDate(),
    tags: getTags(),
  });

/** The page is named after the article, in its heading and in its tab. */
function showTitle() {
  const title = field("title").value.trim() || t("found.untitled");
  all(form, ".sheet > h1")[0].textContent = title;
  document.title = `${title} · ${config.blogTitle}`;
}

field("title").addEventListener("input", showTitle);

/** @param {Partial<Fields>} given */
export function writeFields(given) {
  const fields = /** @type {Fields} */ ({ ...readFields(), ...given });
  for (const control of controls) {
    const value = fields[control.name];
    if (value === valueIn(control)) continue;
    if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value)) {
      control.add(new Option(String(value), String(value)));
    }
    if (control.type === "checkbox") control.checked = Boolean(value);
    else control.value = String(value);
    if (control.name === "title") showTitle();
  }
  if ("issueTime" in given) setDate(fields.issueTime);
  setTags(fields.tags);
  setBody(fields);
  showCover();
}
