// Reduces HTML from Word, Google Docs or a web page to its structure. The server still sanitizes what is saved.

import { all, make } from "../page/dom.js";

const BLOCKS = "p, h2, h3, h4, h5, h6, ul, ol, dl, blockquote, pre, table, figure, hr, details, rd-notes, rd-note";
const KEPT = `${BLOCKS}, li, dt, dd, thead, tbody, tfoot, tr, td, th, caption, figcaption, summary, br, a[href], img,
  code, kbd, mark, sub, sup, ruby, rt, rp, rd-ref, iframe[src], video[src], audio[src]`;
const DROPPED =
  "script, style, title, template, noscript, svg, button, select, textarea, [hidden], [style*='mso-list:Ignore' i]";
const BOXES = "div, section, article, header, footer, aside, main, nav, address, center";
const HOLDERS = "ul, ol, dl, table, thead, tbody, tfoot, tr, figure";
const ATTRIBUTES = ["href", "src", "alt", "colspan", "rowspan", "start", "controls"];

/** A picture that is made here is not fetched. */
const inert = document.implementation.createHTMLDocument();

/** @param {HTMLElement} element */
function emphasesOf(element) {
  const { fontWeight, fontStyle, textDecoration, textDecorationLine, verticalAlign } = element.style;
  const lines = `${textDecoration} ${textDecorationLine}`;
  const found = {
    // Google Docs wraps everything in a b that is not bold.
    strong: fontWeight ? /bold|[6-9]00/.test(fontWeight) : element.matches("b, strong"),
    em: fontStyle ? fontStyle === "italic" : element.matches("i, em"),
    s: element.matches("s, del, strike") || lines.includes("line-through"),
    u: (element.matches("u") || lines.includes("underline")) && !element.closest("a"),
    sup: verticalAlign === "super" && !element.matches("sup"),
    sub: verticalAlign === "sub" && !element.matches("sub"),
  };
  if (element.closest("h1, h2, h3, h4, h5, h6, th")) found.strong = false;
  return Object.entries(found).flatMap(([tag, applies]) => (applies ? [tag] : []));
}

/**
 * Word writes a list as paragraphs, each with its level in a style and its bullet as text.
 * @param {HTMLElement} body
 */
function rebuildWordLists(body) {
  /** @type {HTMLElement[]} */
  let open = [];
  for (const paragraph of all(body, "p[style*='mso-list']")) {
    const level = Number(/mso-list:\s*l\d+\s+level(\d)/.exec(paragraph.getAttribute("style") ?? "")?.[1]);
    if (!level) continue;
    const bullet = paragraph.querySelector("[style*='mso-list:Ignore' i]")?.textContent?.trim() ?? "";
    const tag = /^\(?\w+[.)]|^\d/.test(bullet) ? "ol" : "ul";
    open = paragraph.previousElementSibling === open[0] ? open.slice(0, level) : [];
    if (open.length === level && !open[level - 1].matches(tag)) open.pop();
    if (open.length < level) {
      const list = make(tag);
      if (open.length > 0) open.at(-1)?.lastElementChild?.append(list);
      else paragraph.before(list);
      open.push(list);
    }
    const item = body.ownerDocument.createElement("li");
    item.append(...paragraph.childNodes);
    open.at(-1)?.append(item);
    paragraph.remove();
  }
}

/** @param {HTMLElement} pre */
function copyCode(pre) {
  for (const lineBreak of all(pre, "br")) lineBreak.replaceWith("\n");
  const classes = `${pre.querySelector("code")?.className} ${pre.className}`;
  const language = /\b(?:language|lang)-([\w+#.-]+)/.exec(classes)?.[1];
  return make("pre", {}, make("code", language ? { class: `language-${language}` } : {}, pre.textContent ?? ""));
}

/**
 * @param {Node} node
 * @returns {Node[]}
 */
function copy(node) {
  if (node instanceof Text) return [new Text(node.data.replace(/[ \t\r\n]+/g, " "))];
  if (!(node instanceof HTMLElement) || node.matches(DROPPED)) return [];
  if (node.matches("pre")) return [copyCode(node)];
  if (node.matches("img") && !/^(?:https?:|data:image\/|\/)/.test(node.getAttribute("src") ?? "")) return [];
  let children = [...node.childNodes].flatMap(copy);
  const holdsBlocks = children.some(isBlock);
  if (!holdsBlocks && children.some((child) => child.textContent?.trim())) {
    for (const tag of emphasesOf(node)) children = [wrap(tag, children)];
  }
  if (node.matches(BOXES)) return intoBlocks(children);
  if (node.matches("p") && (holdsBlocks || !children.some(hasContent))) return intoBlocks(children);
  if (!node.matches(`${KEPT}, h1`)) return children;
  if (node.matches("li, td, th")) children = withoutLoneParagraph(children);
  if (node.matches("rd-note")) children = intoBlocks(children);
  if (node.matches(HOLDERS)) children = children.filter((child) => child instanceof Element || hasContent(child));
  const element = wrap(node.matches("h1") ? "h2" : node.localName, children);
  for (const name of ATTRIBUTES) {
    const value = node.getAttribute(name);
    if (value !== null && !(name.endsWith("span") && value === "1")) element.setAttribute(name, value);
  }
  if (node.matches("rd-ref, rd-note")) element.setAttribute("name", node.getAttribute("name") ?? "");
  // Google Docs puts a nested list beside its item.
  for (const nested of all(element, ":scope > li + :is(ul, ol)")) nested.previousElementSibling?.append(nested);
  return [element];
}

/** @param {Node} node */
const isBlock = (node) => node instanceof Element && node.matches(BLOCKS);

/** @param {Node} node */
const hasContent = (node) =>
  Boolean(node.textContent?.trim()) ||
  (node instanceof Element &&
    (node.matches("img, iframe, video, audio, rd-ref") || node.querySelector("img") !== null));

/**
 * @param {string} tag
 * @param {Node[]} children
 */
function wrap(tag, children) {
  const element = inert.createElement(tag);
  for (const child of children) element.append(child);
  return element;
}

/** @param {Node[]} nodes */
function withoutLoneParagraph(nodes) {
  const isParagraph = (/** @type {Node} */ node) => node instanceof HTMLParagraphElement;
  if (nodes.filter(isParagraph).length !== 1) return nodes;
  return nodes.flatMap((node) => (isParagraph(node) ? [...node.childNodes] : [node]));
}

/**
 * Gathers the loose text between blocks into paragraphs.
 * @param {Node[]} nodes
 */
function intoBlocks(nodes) {
  /** @type {Element[]} */
  const blocks = [];
  /** @type {Node[]} */
  let loose = [];
  for (const node of [...nodes, null]) {
    if (node && !isBlock(node)) {
      loose.push(node);
      continue;
    }
    if (loose.some(hasContent)) blocks.push(wrap("p", loose));
    if (node instanceof Element) blocks.push(node);
    loose = [];
  }
  return blocks;
}

/**
 * A picture that has a paragraph to itself becomes a figure, which can take a caption.
 * @param {Node} node
 */
function asFigures(node) {
  const isPictures = node instanceof Element && node.matches("p, img") && !node.textContent?.trim();
  const pictures = isPictures ? (node.matches("img") ? [node] : all(node, ":scope > img, :scope > a:has(> img)")) : [];
  return pictures.length > 0 ? pictures.map((picture) => wrap("figure", [picture])) : [node];
}

/**
 * @param {HTMLElement} body
 * @param {boolean} isPadded Windows pads the clipboard's fragment with line breaks
 */
export function cleanForeign(body, isPadded) {
  rebuildWordLists(body);
  const nodes = [...body.childNodes].flatMap(copy);
  const isLine = !nodes.some(isBlock) && nodes.some((node) => node.textContent?.trim());
  if (!isLine) return intoBlocks(nodes).flatMap(asFigures);
  return nodes.filter((node) => !isPadded || hasContent(node) || ![nodes[0], nodes.at(-1)].includes(node));
}
