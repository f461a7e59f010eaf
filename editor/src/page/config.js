// What the server tells the page: where the blog is, how the article stands, and every visible string.

import { byId } from "./dom.js";

/**
 * @typedef {object} Config
 * @property {string} base the path that the blog lives under
 * @property {string} blogTitle
 * @property {string} zone
 * @property {number} now the server's clock, in milliseconds
 * @property {boolean} isRefused the form holds text that the server has not stored
 * @property {boolean} hasNewsletter
 * @property {string} requestId
 * @property {string[]} tags
 * @property {string | null} issueTime
 * @property {import("./protocol.js").ArticleStatus} article
 * @property {string} styleNonce lets CodeMirror add its style sheet
 * @property {Record<string, string>} keys the command of each shortcut
 * @property {Record<string, string>} strings
 */

export const form = /** @type {HTMLFormElement} */ (byId("rd-editor"));

/** @type {Config} */
export const config = JSON.parse(form.dataset.config ?? "");

/**
 * A message, with its {names} filled in.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export const t = (key, values = {}) =>
  config.strings[`editor.${key}`].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {string} path */
export const link = (path) => config.base + path;
