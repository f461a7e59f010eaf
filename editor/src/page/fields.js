// Reads and fills the whole form as the API's fields.

import { getBody, setBody } from "../body.ts";
import { form } from "./config.js";
import { showCover } from "./cover.js";
import { getDate, setDate } from "./date.js";
import { all } from "./dom.js";
import { getTags, setTags } from "./tags.js";

/** @typedef {import("./protocol.js").Fields} Fields */

/** Each named control is a field, except those of the body and the date, which their own modules read. */
const controls = /** @type {HTMLInputElement[]} */ (
  all(form, ":is(input, textarea, select)[name]:not([type=hidden], #rd-source, #rd-format, .date-fields *, .panes *)")
);

/** @param {string} name */
export const field = (name) => /** @type {HTMLInputElement} */ (controls.find((control) => control.name === name));

/** @param {HTMLInputElement} control */
const valueIn = (control) => (control.type === "checkbox" ? control.checked : control.value);

export const readFields = () =>
  /** @type {Fields} */ ({
    ...getBody(),
    ...Object.fromEntries(controls.map((control) => [control.name, valueIn(control)])),
    issueTime: getDate(),
    tags: getTags(),
  });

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
  }
  if ("issueTime" in given) setDate(fields.issueTime);
  setTags(fields.tags);
  setBody(fields);
  showCover();
}
