// Reads and fills the whole form as the API's fields.

import { getBody, setBody } from "./body.js";
import { form } from "./config.js";
import { showCover } from "./cover.js";
import { getDate, momentOf, setDate } from "./date.js";
import { getTags, setTags } from "./tags.js";

/**
 * @typedef {{title: string, content: string, format: string}} Text
 * @typedef {{type: string, slug: string, description: string, cover: string, lang: string, issueTime: string}} Settings
 * @typedef {{istop: boolean, allowComment: boolean, allowShare: boolean}} Switches
 * @typedef {Text & Settings & Switches & {tags: string[]}} Fields
 */

const TYPED = /** @type {const} */ (["title", "type", "slug", "description", "cover", "lang"]);
const SWITCHES = /** @type {const} */ (["istop", "allowComment", "allowShare"]);

/** @param {string} name */
export const field = (name) =>
  /** @type {HTMLInputElement} */ (form.querySelector(`[name="${name}"]:not([type="hidden"])`));

export const readFields = () =>
  /** @type {Fields} */ ({
    ...getBody(),
    ...Object.fromEntries(TYPED.map((name) => [name, field(name).value])),
    ...Object.fromEntries(SWITCHES.map((name) => [name, field(name).checked])),
    issueTime: getDate(),
    tags: getTags(),
  });

/** @param {Partial<Fields>} given */
export function writeFields(given) {
  const fields = { ...readFields(), ...given };
  for (const name of TYPED) {
    const input = field(name);
    if (input instanceof HTMLSelectElement && ![...input.options].some(({ value }) => value === fields[name])) {
      input.add(new Option(fields[name], fields[name]));
    }
    if (input.value !== fields[name]) input.value = fields[name];
  }
  for (const name of SWITCHES) field(name).checked = fields[name];
  if ("issueTime" in given) setDate(fields.issueTime);
  setTags(fields.tags);
  setBody(fields);
  showCover();
}

/**
 * @param {import("./api.js").Article} article
 * @returns {Fields}
 */
export const fieldsOf = (article) => ({
  title: article.title,
  content: article.format === "markdown" ? article.source : article.content,
  format: article.format,
  type: article.type,
  slug: article.customSlug ? article.slug : "",
  description: article.description ?? "",
  cover: article.cover ?? "",
  lang: article.lang ?? "",
  issueTime: momentOf(article.issueTime),
  istop: article.istop,
  allowComment: article.allowComment,
  allowShare: article.allowShare,
  tags: article.tags ?? [],
});

/** @param {Text} fields */
export const textOf = ({ title, content, format }) => ({ title, content, format });

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
