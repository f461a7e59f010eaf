// HTML as text. The reader compares what it was given with what the writer makes, so both spell it as this file does.

export type Attributes = Record<string, string>;

const VOID = /^(?:br|col|hr|img|input|source|track|wbr)$/;
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;" };

export const escapeText = (text: string): string => text.replace(/[&<>\r]/g, (character) => ESCAPES[character]);

export function tag(name: string, attributes: Attributes = {}, inner = ""): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escapeText(value).replaceAll('"', ESCAPES['"'])}"`,
  );
  const start = `<${name}${pairs.join("")}>`;
  if (VOID.test(name)) return start;
  // A parser swallows the first line break of a pre.
  return `${start}${name === "pre" && inner.startsWith("\n") ? "\n" : ""}${inner}</${name}>`;
}

export const attributesOf = (element: Element): Attributes =>
  Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));

export const serializeChildren = (parent: Node): string => [...parent.childNodes].map(serialize).join("");

export function serialize(node: Node): string {
  if (node instanceof Text) return escapeText(node.data);
  return node instanceof Element ? tag(node.localName, attributesOf(node), serializeChildren(node)) : "";
}

/** Parses into a document of its own, where nothing loads or runs. */
export const parse = (html: string): HTMLElement => new DOMParser().parseFromString(`<body>${html}`, "text/html").body;

/** Changes the first element that matches within a piece of HTML. */
export function alter(html: string, selector: string, change: (element: Element) => void): string {
  const body = parse(html);
  const element = body.querySelector(selector);
  if (element) change(element);
  return serializeChildren(body);
}

/** Sets an attribute, or without a value removes it. */
export function withAttribute(attributes: Attributes, name: string, value: string | null): Attributes {
  const { [name]: _, ...others } = attributes;
  return value === null ? others : { ...attributes, [name]: value };
}

export const classIn = (attributes: Attributes | null, family: RegExp): string =>
  attributes?.class?.split(" ").find((name) => family.test(name)) ?? "";

/** Puts a class, or none, in the place of the others of its family. */
export function withClass(attributes: Attributes, family: RegExp, name: string): Attributes {
  const others = (attributes.class ?? "").split(" ").filter((other) => !family.test(other));
  return withAttribute(attributes, "class", [...others, name].filter(Boolean).join(" ") || null);
}

/** The stored form of a block that only marks a place. */
export const placeMark = (name: string): string => `<p class="rd-${name}">[${name}]</p>`;

export const placeOf = (element: Element): string | undefined =>
  ["preview", "subscribe"].find((name) => element.matches(`p.rd-${name}`) && element.textContent === `[${name}]`);
