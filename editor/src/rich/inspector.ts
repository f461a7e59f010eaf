// The panel with the settings of the block, the link or the formula that the caret is in.

import { NodeSelection, Plugin } from "prosemirror-state";
import { CellSelection } from "prosemirror-tables";
import type { EditorView } from "prosemirror-view";
import { marks } from "../model/schema.ts";
import { all, byId, closest, consume, isComposing } from "../page/dom.js";
import { boxAround } from "../surface.ts";
import { eachFrame, float, phone } from "../tools/float.ts";
import { steerFocus } from "../tools/toolbar.ts";
import { removeBlock } from "./arranging.ts";
import { EDITS } from "./commands.ts";
import { endOf, markAround, moveCaret, openLine, perform } from "./place.ts";
import { SETTINGS, type Subject, subjectOf } from "./settings.ts";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const panel = byId("rd-inspector");
const FIELDS = "input, select, textarea";
const WITHIN_A_LINE = ["link", "ruby", "inlineFormula", "inlinePicture"];
/** These have no text to type in, so the panel is where they are written. */
const WRITTEN_HERE = ["inlineFormula", "html", "ruby"];

function boxOf(view: EditorView, { pos, from, to }: Subject): DOMRect {
  if (from && to) return boxAround(view.coordsAtPos(from), view.coordsAtPos(to, -1));
  return (view.nodeDOM(pos) as Element | null)?.getBoundingClientRect() ?? new DOMRect();
}

function fill(view: EditorView, subject: Subject): void {
  for (const control of all(panel, "[data-for]"))
    control.hidden = !control.dataset.for?.split(" ").includes(subject.kind);
  for (const control of all(panel, "[data-for]:not([hidden]) [data-setting]")) {
    const value = SETTINGS[control.dataset.setting ?? ""].read(subject, view.state);
    if (control instanceof HTMLButtonElement)
      control.ariaPressed = String(control.value === "on" ? value !== "" : control.value === value);
    else if (control !== document.activeElement) (control as Field).value = value;
  }
  for (const button of all(panel, "[data-for]:not([hidden]) [data-if-possible]")) {
    button.hidden = !EDITS[button.dataset.command ?? ""](view.state.tr);
  }
  if (subject.kind !== "link") return;
  const href = markAround(view.state.selection, marks.link)?.mark.attrs.attributes.href ?? "";
  const visit = Object.assign(byId("rd-inspector-link"), { textContent: href });
  if (/^(?:https?:|[/#])/i.test(href)) visit.setAttribute("href", href);
  else visit.removeAttribute("href");
}

function show(view: EditorView): void {
  const { selection } = view.state;
  const hasFocus = view.hasFocus() || panel.contains(document.activeElement);
  const subject = hasFocus ? subjectOf(view.state) : undefined;
  const isForToolbar = !selection.empty && !(selection instanceof NodeSelection || selection instanceof CellSelection);
  panel.hidden = !subject || (isForToolbar && !["ruby", "code"].includes(subject.kind));
  if (!subject || panel.hidden) return;
  panel.dataset.kind = subject.kind;
  fill(view, subject);
  if (phone.matches) return;
  const isInline = WITHIN_A_LINE.includes(subject.kind);
  const placement =
    isInline || subject.kind === "html" ? "bottom-start" : subject.kind === "note" ? "bottom-end" : "top";
  float(panel, () => boxOf(view, subject), placement, true);
}

/** Reports whether the selection is something that is written in the panel. */
export function writeInPanel(view: EditorView, isByEnter = false): boolean {
  const subject = subjectOf(view.state);
  const lacksAddress = subject?.kind === "button" && subject.node.childCount > 0 && !subject.node.attrs.link.href;
  const isSelected = view.state.selection instanceof NodeSelection || !isByEnter;
  if (!lacksAddress && !(isSelected && WRITTEN_HERE.includes(subject?.kind ?? ""))) return false;
  show(view);
  panel.querySelector<Field>(`[data-for]:not([hidden]) :is(${FIELDS})`)?.focus({ preventScroll: true });
  return true;
}

function set(view: EditorView, name: string, value: string, isTyped: boolean): void {
  const subject = subjectOf(view.state);
  if (!subject) return;
  const { tr, selection } = view.state;
  SETTINGS[name].write(tr, subject, value, view.state);
  // Setting an attribute of an atom replaces it, which would move the selection off it.
  if (selection instanceof NodeSelection && !tr.selectionSet)
    tr.setSelection(NodeSelection.create(tr.doc, selection.from));
  view.dispatch(tr.setMeta("setting", isTyped && `${name} ${subject.pos}`));
}

/** Goes on writing after whatever was written in the panel, and drops it if that was nothing. */
function leave(view: EditorView): void {
  const subject = subjectOf(view.state);
  view.focus();
  if (!subject) return;
  const { kind, node, pos, from = 0, to = 0 } = subject;
  perform(view, (tr) => {
    if (kind === "ruby" && !SETTINGS.reading.read(subject, view.state)) tr.removeMark(from, to, marks.ruby);
    if (kind === "ruby") return moveCaret(tr, to);
    if (kind === "button" && node.childCount > 0) return openLine(tr, endOf(subject));
    if (!WRITTEN_HERE.includes(kind)) return false;
    if (!node.attrs.tex && !node.attrs.html) return moveCaret(tr.delete(pos, endOf(subject)), pos);
    return moveCaret(tr, endOf(subject));
  });
}

export const inspector = new Plugin({
  props: {
    handleKeyDown: (view, { key }) => key === "Enter" && writeInPanel(view, true),
    handleClickOn(view, _, node, pos) {
      if (node.type.name !== "inlineFormula") return false;
      view.dispatch(view.state.tr.setSelection(NodeSelection.create(view.state.doc, pos)));
      return writeInPanel(view);
    },
  },
  view(view) {
    const update = eachFrame(() => show(view));
    for (const type of ["focusin", "focusout", "scroll", "resize"]) addEventListener(type, update);
    new ResizeObserver(update).observe(view.dom);
    panel.addEventListener("input", (event) => {
      event.stopPropagation();
      const field = event.target as Field;
      set(view, field.dataset.setting ?? "", field.value, true);
    });
    panel.addEventListener(
      "mousedown",
      (event) => !closest(event.target, `${FIELDS}, label`) && event.preventDefault(),
    );
    panel.addEventListener("click", ({ target }) => {
      const button = closest(target, "button") as HTMLButtonElement | null;
      const subject = subjectOf(view.state);
      if (button?.id === "rd-inspector-remove" && perform(view, (tr) => removeBlock(tr, subject))) view.focus();
      if (!button?.dataset.setting) return;
      set(
        view,
        button.dataset.setting,
        button.value === "on" && button.ariaPressed === "true" ? "" : button.value,
        false,
      );
    });
    panel.addEventListener("keydown", (event) => {
      const isDone =
        event.key === "Escape" ||
        (event.key === "Enter" && (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey));
      if (!isDone || isComposing(event)) return;
      consume(event);
      leave(view);
    });
    steerFocus(panel, "ArrowRight", "ArrowLeft");
    return { update };
  },
});
