// The model of an article. Beside its meaning, each node keeps how it was spelled, so that it is written back the same.

import { type AttributeSpec, type MarkSpec, type Node, type NodeSpec, Schema } from "prosemirror-model";
import { t } from "../page/config.js";
import { display, NEVER_SHOWN, shown } from "./display.ts";
import { type Attributes, classIn } from "./html.ts";

export const CALLOUT = /^rd-(?:note|tip|important|warning|caution)$/;
export const WIDTH = /^rd-(?:wide|full)$/;
export const LANGUAGE = /^language-/;
export const ALIGNMENT = /^align-/;

/** A table's head, body or foot, which the model keeps on each of its rows. */
export interface Section {
  tag: string;
  attributes: Attributes;
  gap: string;
  end: string;
  serial: number;
}

/** Nodes also come from the clipboard, which any page can fill. */
function validateTag(name: string): void {
  if (!/^[\w-]+$/.test(name) || document.createElement(name).matches(`${NEVER_SHOWN}, iframe, input`)) {
    throw new RangeError(`no node is a ${name}`);
  }
}

const withDefaults = (values: Record<string, unknown>): Record<string, AttributeSpec> =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      { default: value, ...(name === "tag" && { validate: validateTag }) },
    ]),
  );

/** White space that no reader sees is kept as gap before the element, and as start and end within it. */
const spelled = (values: Record<string, unknown>): Record<string, AttributeSpec> =>
  withDefaults({ attributes: {}, gap: "", start: "", end: "", ...values });

function element(tag: string, spec: NodeSpec, values: Record<string, unknown> = {}): NodeSpec {
  return {
    attrs: spelled({ tag, ...values }),
    toDOM: (node) => [node.attrs.tag, shown(node.attrs.attributes), 0],
    parseDOM: [{ tag }],
    ...spec,
  };
}

/** Markup that is kept whole. While its file is on the way, upload names that. */
function whole(holder: string, className: string, spec: NodeSpec): NodeSpec {
  return {
    attrs: withDefaults({ html: "", gap: "", upload: "" }),
    atom: true,
    toDOM(node) {
      const dom = Object.assign(document.createElement(holder), { className });
      dom.append(...display(node.attrs.html));
      return dom;
    },
    ...spec,
  };
}

/** A pre that holds only text. Its code element, if it has one, has the attributes in inner. */
const source = (values: Record<string, unknown>): NodeSpec =>
  element(
    "pre",
    { group: "block", content: "text*", marks: "", code: true, defining: true, parseDOM: [] },
    { inner: null, file: null, ...values },
  );

const cell = (tag: string, tableRole: string): NodeSpec =>
  element(
    tag,
    {
      content: "block+",
      tableRole,
      isolating: true,
      toDOM: ({ attrs }) => [tag, { ...shown(attrs.attributes), colspan: attrs.colspan, rowspan: attrs.rowspan }, 0],
    },
    { colspan: 1, rowspan: 1, colwidth: null },
  );

/** A real toggle would close under the caret, so the editor shows one that only looks like it. */
const STAND_INS: Record<string, string> = { details: "toggle", summary: "toggle-title" };

function withStandIn({ attrs }: Node): [string, Attributes, 0] {
  const attributes = shown(attrs.attributes);
  const kind = classIn(attributes, CALLOUT).replace("rd-", "");
  if (kind) Object.assign(attributes, { role: "note", "data-label": t(`callout.${kind}`) });
  if (/summary|header/.test(attrs.tag)) Object.assign(attributes, { role: "none", "data-hint": t("titleHint") });
  if (!STAND_INS[attrs.tag]) return [attrs.tag, attributes, 0];
  return ["div", { ...attributes, class: `${STAND_INS[attrs.tag]} ${attributes.class ?? ""}` }, 0];
}

const inline = { inline: true, group: "inline" };

const nodeSpecs = {
  doc: { content: "block+ notes?", attrs: withDefaults({ end: "" }) },
  // bareIn is the parent in which it stood without a p, "" if it had one, and null if it is new.
  // isBlank tells one that was stored empty from one that has only been left so.
  paragraph: element("p", { group: "block", content: "inline*" }, { bareIn: null, isBlank: false }),
  heading: element("h2", { group: "block", content: "inline*", defining: true }),
  quote: element("blockquote", { group: "block", content: "(block | line)+", defining: true }),
  // Callouts, toggles, definition lists, and any other element that holds blocks.
  box: element("div", { group: "block", content: "(block | line)+", defining: true, toDOM: withStandIn, parseDOM: [] }),
  // The title, term, caption or source within one of those.
  line: element("header", { content: "inline*", defining: true, toDOM: withStandIn }),
  bullets: element("ul", { group: "block list", content: "item+" }),
  numbers: element("ol", { group: "block list", content: "item+" }),
  // task has the attributes of its checkbox, and start the space after that.
  item: element("li", { content: "block+", defining: true }, { task: null }),
  rule: element("hr", { group: "block", toDOM: () => ["div", { class: "divider" }, ["hr"]] }),
  code: source({ inner: {} }),
  formula: source({ attributes: { class: "rd-math" } }),
  diagram: source({ attributes: { class: "rd-diagram" } }),
  figure: element("figure", { group: "block", content: "media caption", isolating: true, parseDOM: [] }),
  media: whole("div", "media", { selectable: false }),
  caption: element("figcaption", {
    content: "inline*",
    isolating: true,
    toDOM: (node) => ["figcaption", { ...shown(node.attrs.attributes), "data-hint": t("captionHint") }, 0],
  }),
  gallery: element(
    "div",
    { group: "block", content: "figure+", isolating: true, allowGapCursor: false, parseDOM: [] },
    { attributes: { class: "rd-gallery" } },
  ),
  // link has the attributes of the a within it.
  button: element(
    "p",
    {
      group: "block",
      content: "text*",
      marks: "",
      parseDOM: [],
      toDOM: (node) => ["p", shown(node.attrs.attributes), ["span", { "data-hint": t("buttonHint") }, 0]],
    },
    { attributes: { class: "rd-button" }, link: {} },
  ),
  // A link card, an embed or a download.
  card: whole("div", "card-block", { group: "block" }),
  contents: whole("div", "contents-block", { group: "block" }),
  // The end of the public preview, or the form for subscribing.
  place: whole("div", "place-block", { group: "block" }),
  // lead is the markup before the rows: the caption and the columns.
  table: element(
    "table",
    {
      group: "block",
      content: "row+",
      tableRole: "table",
      isolating: true,
      toDOM({ attrs }) {
        const table = display(`<table>${attrs.lead}<tbody></tbody></table>`)[0] as HTMLTableElement;
        for (const [name, value] of Object.entries(shown(attrs.attributes))) table.setAttribute(name, value);
        table.caption?.setAttribute("contenteditable", "false");
        const dom = Object.assign(document.createElement("div"), {
          className: "table-scroll",
          contentEditable: "true",
        });
        dom.append(table);
        return { dom, contentDOM: table.tBodies[0] };
      },
    },
    { lead: "" },
  ),
  row: element("tr", { content: "(cell | headerCell)*", tableRole: "row" }, { section: null }),
  cell: cell("td", "cell"),
  headerCell: cell("th", "header_cell"),
  html: whole("div", "html-block", { group: "block" }),
  notes: element("rd-notes", {
    content: "note+",
    isolating: true,
    selectable: false,
    allowGapCursor: false,
    toDOM: () => ["ol", { class: "footnotes notes" }, 0],
  }),
  note: element("rd-note", {
    content: "block+",
    isolating: true,
    selectable: false,
    toDOM: (node) => ["li", { "data-note": node.attrs.attributes.name }, 0],
  }),
  text: { group: "inline" },
  lineBreak: element("br", {
    ...inline,
    selectable: false,
    linebreakReplacement: true,
    leafText: () => "\n",
    toDOM: () => ["br"],
  }),
  inlineFormula: {
    ...inline,
    atom: true,
    attrs: withDefaults({ attributes: { class: "rd-math" }, tex: "" }),
    leafText: (node) => `$${node.attrs.tex}$`,
    toDOM: (node) => ["code", node.attrs.tex],
  },
  noteMark: element("rd-ref", { ...inline, atom: true, toDOM: () => ["sup", { class: "note-mark" }] }),
  inlineHTML: whole("span", "inline-html", inline),
} satisfies Record<string, NodeSpec>;

/** The elements that each mark stands for. The first is the one that it is made as. */
export const MARK_TAGS = {
  ruby: "ruby",
  annotations: "rtc",
  annotation: "rt rb rp",
  quotation: "q",
  link: "a",
  phrase: "span abbr bdi bdo cite dfn ins kbd samp small time var",
  bold: "strong b",
  italic: "em i",
  strike: "del s",
  underline: "u",
  highlight: "mark",
  superscript: "sup",
  subscript: "sub",
  monospace: "code",
};

/** serial counts the elements of a block in the order that they opened, which tells how they were nested. */
function mark(name: string, tags: string): MarkSpec {
  const [first] = tags.split(" ");
  const spelling = `data-${name}`;
  return {
    attrs: withDefaults({ tag: first, attributes: {}, serial: null }),
    inclusive: !/^(?:a|q|r\w+|span)$/.test(first),
    code: first === "code",
    ...(first !== "a" && { excludes: "" }),
    toDOM: ({ attrs }) => [attrs.tag, { ...shown(attrs.attributes), [spelling]: JSON.stringify(attrs) }, 0],
    parseDOM: [
      // A browser may rebuild an element that is typed in, and its copy is then all there is to read.
      { tag: `[${spelling}]`, priority: 60, getAttrs: (dom) => JSON.parse(dom.getAttribute(spelling) ?? "") },
      // Phones have their own buttons for bold and italics.
      ...(/^(?:strong|em|u)$/.test(first) ? tags.split(" ").map((tag) => ({ tag })) : []),
    ],
  };
}

export const schema = new Schema<keyof typeof nodeSpecs, keyof typeof MARK_TAGS | "space">({
  nodes: nodeSpecs,
  marks: {
    ...(Object.fromEntries(Object.entries(MARK_TAGS).map(([name, tags]) => [name, mark(name, tags)])) as Record<
      keyof typeof MARK_TAGS,
      MarkSpec
    >),
    // One space that stands for a line break or a run of white space, as it does for readers.
    space: { attrs: { spelling: {} }, inclusive: false, toDOM: () => ["span", 0] },
  },
});

export const { nodes, marks } = schema;
