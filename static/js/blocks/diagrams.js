// Has a frame draw each diagram in both colour schemes, and shows the results as images, in which nothing can run.

import { words } from "./words.js";

const PATIENCE_MILLISECONDS = 20_000;

/** @typedef {{light: string, dark: string, width: number, height: number, title: string}} Drawing */

/** @type {Promise<HTMLIFrameElement> | null} */
let drawer = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Map<string, Drawing>} the editor's preview asks for the same ones after each keystroke */
const drawn = new Map();

function startDrawer() {
  const frame = document.createElement("iframe");
  Object.assign(frame, { src: new URL("diagram-frame.html", import.meta.url).href, inert: true, ariaHidden: "true" });
  // A frame that is not laid out cannot measure text.
  Object.assign(frame.style, { position: "fixed", top: "0", left: "0", width: "680px", opacity: "0", zIndex: "-1" });
  document.body.append(frame);
  return new Promise((resolve) => frame.addEventListener("load", () => resolve(frame)));
}

/**
 * Rejects with the message for the reader.
 * @param {string} source
 * @param {string} font
 * @returns {Promise<Drawing>}
 */
async function draw(source, font) {
  drawer ??= startDrawer();
  const frame = await drawer;
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow?.postMessage({ source, font }, "*", [port2]);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      frame.remove();
      drawer = null;
      reject(words.diagramStopped);
    }, PATIENCE_MILLISECONDS);
    port1.onmessage = ({ data }) => {
      clearTimeout(timer);
      if (data) resolve(data);
      else reject(words.diagramFailed);
    };
  });
}

/** The blog or its reader may have chosen a scheme other than the device's. */
const whenDark = () =>
  ({ dark: "screen", light: "not all" })[document.documentElement.dataset.scheme ?? ""] ??
  "screen and (prefers-color-scheme: dark)";

new MutationObserver(() => {
  for (const source of document.querySelectorAll(".rd-drawing source")) source.setAttribute("media", whenDark());
}).observe(document.documentElement, { attributeFilter: ["data-scheme"] });

const asURL = (/** @type {string} */ svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @param {Drawing} drawing */
function pictureOf({ light, dark, width, height, title }) {
  const picture = document.createElement("picture");
  picture.append(
    Object.assign(document.createElement("source"), {
      media: whenDark(),
      srcset: asURL(dark),
    }),
    Object.assign(new Image(width, height), { src: asURL(light), alt: title || words.diagram }),
  );
  const holder = Object.assign(document.createElement("div"), { className: "rd-drawing", tabIndex: 0 });
  holder.style.setProperty("--drawn-width", `${width}px`);
  holder.append(picture);
  return holder;
}

/**
 * Rejects with the message for the reader.
 * @param {string} source
 */
export async function pictureFor(source) {
  const font = getComputedStyle(document.body).getPropertyValue("--sans");
  const turn = queue.then(() => drawn.get(source) ?? draw(source, font));
  queue = turn.catch(() => {});
  drawn.set(source, await turn);
  return pictureOf(await turn);
}

/** @param {Element[]} blocks */
export async function drawAll(blocks) {
  for (const block of blocks) {
    if (!block.isConnected) continue;
    const source = block.textContent ?? "";
    try {
      // A screen reader still gets the source, which says more than a picture's name.
      const hidden = Object.assign(document.createElement("p"), { className: "visually-hidden", textContent: source });
      block.replaceWith(await pictureFor(source), hidden);
    } catch (message) {
      block.before(Object.assign(document.createElement("p"), { className: "rd-notice", textContent: message }));
    }
  }
}
