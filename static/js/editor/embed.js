// The markup for uploaded files and for players.

import { make } from "./dom.js";

/** @param {URL} url */
function startOf(url) {
  const time = /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s?)?$/.exec(url.searchParams.get("t") ?? "") ?? [];
  const seconds = Number(time[1] ?? 0) * 3600 + Number(time[2] ?? 0) * 60 + Number(time[3] ?? 0);
  return seconds ? `?start=${seconds}` : "";
}

/** @type {[RegExp, (match: string[], url: URL) => string][]} each player must be one that the sanitizer allows */
const PLAYERS = [
  [
    /^(?:youtu\.be\/|youtube\.com\/(?:watch\?(?:.*&)?v=|shorts\/|live\/|embed\/))([\w-]{11})/,
    ([, id], url) => `www.youtube-nocookie.com/embed/${id}${startOf(url)}`,
  ],
  [/^vimeo\.com\/(\d+)(?:\/(\w+))?/, ([, id, key]) => `player.vimeo.com/video/${id}${key ? `?h=${key}` : ""}`],
  [/^bilibili\.com\/video\/(BV\w+)/, ([, id]) => `player.bilibili.com/player.html?bvid=${id}&autoplay=0`],
  [/^(?:nicovideo\.jp\/watch|nico\.ms)\/(\w+)/, ([, id]) => `embed.nicovideo.jp/watch/${id}`],
  [
    /^open\.spotify\.com\/(?:intl-\w+\/)?((?:track|album|playlist|episode|show)\/\w+)/,
    ([, path]) => `open.spotify.com/embed/${path}`,
  ],
];

/** @param {string} text */
export const isWebURL = (text) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);

/**
 * The player for a video's address, if its site has one.
 * @param {string} address
 */
export function playerFor(address) {
  if (!isWebURL(address)) return null;
  const url = new URL(address);
  const place = url.host.replace(/^(?:www|m|sp)\./, "") + url.pathname + url.search;
  for (const [pattern, player] of PLAYERS) {
    const match = pattern.exec(place);
    if (match) return make("figure", {}, make("iframe", { src: `https://${player(match, url)}`, allowfullscreen: "" }));
  }
  return null;
}

/** @param {import("./api.js").Media} media */
export function elementFor({ url, type, title, alt }) {
  const kind = type.split("/")[0];
  if (kind === "image") return make("figure", {}, make("img", { src: url, alt }));
  if (kind === "video" || kind === "audio") return make("figure", {}, make(kind, { src: url, controls: "" }));
  return make("p", { class: "rd-file" }, make("a", { href: url }, title || url));
}
