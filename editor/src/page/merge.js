// Works out who changed what, when two versions of an article have grown from one.

/**
 * @typedef {import("./protocol.js").Fields} Fields
 * @typedef {string} Part the name of a field, which is merged whole; the content carries its format
 * @typedef {Partial<Record<Part, number>>} Fingerprints
 */

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {Fields} fields
 * @param {Part[]} parts
 * @returns {Partial<Fields>}
 */
export const pick = (fields, parts) =>
  Object.fromEntries(
    Object.entries(fields).filter(([name]) => parts.some((part) => part === (name === "format" ? "content" : name))),
  );

/** @param {Fields} fields */
const partsOf = (fields) => Object.keys(fields).filter((name) => name !== "format");

/**
 * @param {Fields} fields
 * @param {Part} part
 */
const valueIn = (fields, part) => (part === "content" ? [fields.content, fields.format] : fields[part]);

/**
 * @param {Fields} fields
 * @param {Fields | null} other null if it is unknown, so that any part may differ
 */
export const differing = (fields, other) =>
  partsOf(fields).filter((part) => !other || !same(valueIn(fields, part), valueIn(other, part)));

/**
 * A hash (FNV-1a) of each part. It tells whether that has changed, and leaves room in the browser's storage.
 * @param {Fields} fields
 * @returns {Fingerprints}
 */
export function fingerprints(fields) {
  const hash = (/** @type {string} */ text) => {
    let sum = 0x811c9dc5;
    for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
    return sum;
  };
  return Object.fromEntries(partsOf(fields).map((part) => [part, hash(JSON.stringify(valueIn(fields, part)))]));
}

/**
 * Sorts the parts that were changed elsewhere into those that can be taken in, and those changed here too.
 * @param {{mine: Fields, edited: Part[], base: Fingerprints, theirs: Fields}} versions
 */
export function sortChanges({ mine, edited, base, theirs }) {
  const now = fingerprints(theirs);
  const changed = differing(theirs, mine).filter((part) => now[part] !== base[part]);
  return {
    incoming: changed.filter((part) => !edited.includes(part)),
    contested: changed.filter((part) => edited.includes(part)),
  };
}
