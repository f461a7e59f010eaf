// Changing between rich text and Markdown.

import { showToast } from "../../static/js/page.js";
import { type Body, focusBody, getBody, openView } from "./body.ts";
import { call, messageOf } from "./page/api.js";
import { form } from "./page/config.js";
import { ask, byId, dialogById, inputById, make } from "./page/dom.js";
import { asidesIn } from "./text.ts";
import { uploadsAreIn } from "./upload.ts";

interface Conversion {
  content: string;
  markdown?: string;
  removed?: string[];
  keptAsHTML?: string[];
}

const chooser = inputById("rd-format");

/** Going there and back without an edit gives the very text that was left. */
let lastSwitch: { from: Body; to: Body; isUndoable: boolean } | null = null;

const isAsSwitched = ({ content, format }: Body): boolean =>
  lastSwitch?.to.content === content && lastSwitch.to.format === format;

async function agreesTo(dialog: HTMLDialogElement, pieces: string[]): Promise<boolean> {
  dialog.querySelector("ul")?.replaceChildren(...pieces.map((piece) => make("li", {}, make("code", {}, piece))));
  return pieces.length === 0 || (await ask(dialog)) === "confirm";
}

async function convert(from: Body, format: string): Promise<Body | null> {
  if (lastSwitch && isAsSwitched(from)) return lastSwitch.from;
  const toMarkdown = format === "markdown";
  const { content, markdown, removed, keptAsHTML } = await call<Conversion>("/article/render", { ...from, toMarkdown });
  const isAgreed = toMarkdown
    ? await agreesTo(dialogById("rd-switching"), keptAsHTML ?? [])
    : await agreesTo(dialogById("rd-dropping"), [...(removed ?? []), ...asidesIn(from.content)]);
  if (!isAgreed) return null;
  if (removed && toMarkdown) showToast(removed.join(" "));
  return { format, content: (toMarkdown ? markdown : content) ?? "" };
}

async function switchTo(format: string): Promise<void> {
  try {
    if (!(await uploadsAreIn())) return;
    // Words typed during the conversion would be missing from its result.
    byId("main").inert = true;
    const from = getBody();
    const to = from.format === format ? null : await convert(from, format);
    // Another tab's changes may have been merged in meanwhile.
    if (!to || getBody().content !== from.content) return;
    lastSwitch = { from, to, isUndoable: to !== lastSwitch?.from };
    await openView(format === "markdown" ? "markdown" : "rich", to.content, true);
    form.dispatchEvent(new Event("input"));
  } catch (error) {
    showToast(messageOf(error), true);
  } finally {
    chooser.value = getBody().format;
    byId("main").inert = false;
    focusBody();
  }
}

chooser.addEventListener("change", () => switchTo(chooser.value));

/** Each format has a history of its own, so undo leads back to the other. Reports whether that was the last step. */
export function undoSwitch(): boolean {
  if (!isAsSwitched(getBody()) || !lastSwitch?.isUndoable) return false;
  switchTo(lastSwitch.from.format);
  return true;
}
