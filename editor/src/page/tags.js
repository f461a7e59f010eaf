// Tags as chips, completed from those the blog already has.

import { call } from "./api.js";
import { config, form, t } from "./config.js";
import { byId, inputById, isComposing, make } from "./dom.js";

const SEPARATOR = /[,，、]/;

const input = inputById("rd-field-tags");
const chips = make("ul", { id: "rd-tags", class: "chips" });
const posted = make("input", { type: "hidden", name: "tags" });

/** @type {string[]} */
let tags = [];
/** @type {string[]} */
let known = [];

/** @param {string} name */
const fold = (name) => name.normalize("NFKC").toLowerCase();

export const getTags = () => tags;

/** @param {string[]} names */
export function setTags(names) {
  tags = names;
  posted.value = names.join(", ");
  chips.replaceChildren(...names.map(chip));
  const offered = known.filter((name) => !names.includes(name));
  byId("rd-known-tags").replaceChildren(...offered.map((value) => make("option", { value })));
}

/** @param {string[]} names */
function change(names) {
  setTags(names);
  form.dispatchEvent(new Event("input"));
}

/** @param {string} name */
function chip(name) {
  const remove = make("button", { type: "button", "aria-label": t("removeTag", { name }) }, "×");
  remove.addEventListener("click", () => {
    change(tags.filter((tag) => tag !== name));
    input.focus();
  });
  return make("li", {}, make("span", {}, name), remove);
}

function addTyped() {
  const names = [...tags];
  for (const typed of input.value.split(SEPARATOR).map((piece) => piece.trim())) {
    const isIt = (/** @type {string} */ name) => fold(name) === fold(typed);
    if (typed && !names.some(isIt)) names.push(known.find(isIt) ?? typed);
  }
  input.value = "";
  if (names.length > tags.length) change(names);
}

input.removeAttribute("name");
input.value = "";
input.before(chips, posted);
setTags((config.tags ?? []).map((name) => name.trim()).filter(Boolean));

input.addEventListener("keydown", (event) => {
  if (isComposing(event)) return;
  if (event.key === "Enter") {
    event.preventDefault();
    addTyped();
  } else if (event.key === "Backspace" && !input.value && !event.repeat) {
    change(tags.slice(0, -1));
  }
});
input.addEventListener("input", (event) => {
  const { inputType, isComposing } = /** @type {InputEvent} */ (event);
  const isPicked = !inputType || inputType === "insertReplacementText";
  if (!isComposing && (isPicked || SEPARATOR.test(input.value))) addTyped();
});
input.addEventListener("blur", addTyped);
input.addEventListener("focus", async () => {
  if (known.length > 0) return;
  /** @type {{name: string}[]} */
  const list = await call("/tag/list").catch(() => []);
  known = list.map((tag) => tag.name);
  setTags(tags);
});
