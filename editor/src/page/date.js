// The date field. It shows the clocks of the blog's zone as that was when the page opened, and stands for a moment.

import { config, t } from "./config.js";
import { byId, inputById } from "./dom.js";
import { momentOf } from "./protocol.js";

const DAY_MILLISECONDS = 86_400_000;

const input = inputById("rd-field-issueTime");
const occurrence = inputById("rd-field-occurrence");
const clockError = config.now - Date.now();
const clockFormat = new Intl.DateTimeFormat("sv-SE", {
  timeZone: config.zone,
  dateStyle: "short",
  timeStyle: "medium",
});

/** The last whole date that the field held, as `momentOf` spells it. */
let moment = "";
let problem = "";

/** @param {string} time */
export const isFuture = (time) => Date.parse(time) > Date.now() + clockError;

/** @param {string | number} time */
const clockAt = (time) => clockFormat.format(new Date(time)).replace(" ", "T");

/**
 * The moments at which the clocks show a time: none if they skip it, and two if they repeat it.
 * @param {string} clock
 */
function occurrences(clock) {
  const readingAt = (/** @type {number} */ time) => Date.parse(`${clockAt(time)}Z`);
  const reading = Math.floor(Date.parse(`${clock}Z`) / 1000) * 1000;
  const candidates = [reading - DAY_MILLISECONDS, reading + DAY_MILLISECONDS].map(
    (near) => reading - (readingAt(near) - near),
  );
  return [...new Set(candidates)].filter((time) => !Number.isNaN(time) && readingAt(time) === reading).map(momentOf);
}

/** @param {string} time */
export function describeDate(time) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    dateStyle: "long",
    timeStyle: occurrences(clockAt(time)).length > 1 ? "long" : "short",
    timeZone: config.zone,
  });
  return format.format(new Date(time));
}

function readField() {
  const found = input.value && input.validity.valid ? occurrences(input.value) : [];
  byId("rd-occurrence").hidden = occurrence.disabled = found.length < 2;
  if (!input.validity.valid) problem = t("date.incomplete");
  else problem = input.value && found.length === 0 ? t("date.skipped") : "";
  if (!problem) moment = (occurrence.value === "second" ? found.at(-1) : found[0]) ?? "";
  // A date is incomplete for as long as it is being typed.
  if (input.validity.valid || document.activeElement !== input) showProblem();
}

function showProblem() {
  byId("rd-date-problem").textContent = problem;
  input.ariaInvalid = problem ? "true" : null;
}

export const getDate = () => moment;

/** @param {string} time a moment, or a reading of the clocks as a copy in the browser may hold */
export function setDate(time) {
  const isMoment = time.endsWith("Z");
  input.value = isMoment ? clockAt(time) : time;
  occurrence.value = isMoment && occurrences(input.value)[1] === time ? "second" : "first";
  readField();
  if (isMoment) moment = time;
}

/** Why the field does not hold the date that `getDate` gives, once the author has been told. */
export const dateProblem = () => (input.ariaInvalid ? `${t("date")}: ${problem}` : "");

/** What is said of the date stands under it, which on a phone may be off the screen. */
const revealNotes = () => input.closest(".date-fields")?.scrollIntoView({ block: "nearest" });

export function showDateField() {
  byId("rd-drawer").showPopover();
  input.focus();
  revealNotes();
}

/** Reports whether the field can be used, and otherwise leads the author to it. */
export function checkDate() {
  readField();
  if (!problem) return true;
  showProblem();
  showDateField();
  return false;
}

input.addEventListener("input", () => {
  readField();
  if (document.activeElement === input) revealNotes();
});
occurrence.addEventListener("input", readField);
// Typing only a part of a date into an empty field is no input event.
input.addEventListener("blur", () => input.dispatchEvent(new Event("input", { bubbles: true })));

if (config.isRefused) readField();
else setDate(momentOf(config.issueTime));
