// The copy of unsaved work that the browser keeps. Each open editor has its own, so tabs never overwrite each other.

import { config } from "./config.js";

/** @typedef {import("./saver.js").Copy} Copy */

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const prefix = `redink:${config.base}:copy:`;
const ownKey = prefix + randomId();

// The lock is released when the tab closes or crashes, which tells other tabs that its copy is abandoned.
navigator.locks?.request(ownKey, () => new Promise(() => {}));

let isLeaving = false;
addEventListener("pagehide", () => {
  isLeaving = true;
});
addEventListener("pageshow", () => {
  isLeaving = false;
});

/**
 * Reports whether the copy was kept: storage may be full or switched off.
 * @param {Copy} copy
 */
export function keepCopy(copy) {
  try {
    localStorage.setItem(ownKey, JSON.stringify({ ...copy, isLeaving, time: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

export function dropCopy(key = ownKey) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage that is switched off holds nothing to drop.
  }
}

/**
 * The copies of an article that no open editor is looking after, newest first.
 * @param {number} id
 * @returns {Promise<(Copy & {key: string})[]>}
 */
export async function abandonedCopies(id) {
  try {
    const held = (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix) && key !== ownKey)
      .map((key) => ({ ...JSON.parse(localStorage[key]), key }))
      .filter((copy) => copy.id === id && (copy.isLeaving || !held.includes(copy.key)))
      .sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}
