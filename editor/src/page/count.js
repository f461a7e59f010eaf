// The length of the text. Chinese and Japanese have no spaces, so each of their characters counts as one.

import { t } from "./config.js";

const CHARACTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f]/gu;
const LETTER = /[\p{L}\p{N}]/u;

/** @param {string} text */
export function describeLength(text) {
  const characters = text.match(CHARACTER)?.length ?? 0;
  const pieces = text.replace(CHARACTER, " ").split(/[\s—]+/);
  const words = pieces.filter((piece) => LETTER.test(piece)).length;
  const total = characters + words;
  const unit = characters > words ? "character" : "word";
  return t(total === 1 ? `count.${unit}` : `count.${unit}s`, { count: total.toLocaleString() });
}
