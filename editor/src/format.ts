// Changing between rich text and Markdown.

import { showToast } from "../../static/js/page.js";
import { type Body, focusBody, getBody, openView } from "./body.ts";
import { call, messageOf } from "./page/api.js";
import { form } from "./page/config.js";
import { ask, byId, dialogById, inputById, make } from "./page/dom.js";
import { uploadsSettled } from "./upload.ts";

interface Conversion {
  content: string;
  markdown?: string;
  removed?: string[];
  keptAsHTML?: string[];
}

const chooser = inputById("rd-format");

/** Going there and back without an edit gives the very text that was left. */
let lastSwitch: { from: Body; to: Body } | null = null;

async function agreesToHTML(pieces: string[]): Promise<boolean> {
  byId("rd-kept-as-html").replaceChildren(...pieces.map((piece) => make("li", {}, make("code", {}, piece))));
  return (await ask(dialogById("rd-switching"))) === "confirm";
}

async function convert(from: Body, format: string): Promise<Body | null> {
  if (lastSwitch?.to.content === from.content && lastSwitch.to.format === from.format) return lastSwitch.from;
  const toMarkdown = format === "markdown";
  const { content, markdown, removed, keptAsHTML } = await call<Conversion>("/article/render", { ...from, toMarkdown });
  if (keptAsHTML?.length && !(await agreesToHTML(keptAsHTML))) return null;
  if (removed) showToast(removed.join(" "));
  return { format, content: (toMarkdown ? markdown : content) ?? "" };
}

chooser.addEventListener("change", async () => {
  const format = chooser.value;
  try {
    await uploadsSettled();
    // Words typed during the conversion would be missing from its result.
    byId("main").inert = true;
    const from = getBody();
    const to = from.format === format ? null : await convert(from, format);
    // Another tab's changes may have been merged in meanwhile.
    if (!to || getBody().content !== from.content) return;
    lastSwitch = { from, to };
    await openView(format === "markdown" ? "markdown" : "rich", to.content, true);
    form.dispatchEvent(new Event("input"));
  } catch (error) {
    showToast(messageOf(error), true);
  } finally {
    chooser.value = getBody().format;
    byId("main").inert = false;
    focusBody();
  }
});
