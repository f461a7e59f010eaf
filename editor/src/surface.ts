// What the tools need of the text that is being written, whether that is rich text or Markdown.

import type { Media } from "./page/api.js";

export interface Heading {
  level: number;
  text: string;
  visit(): void;
}

export interface Search {
  words: string;
  replacement: string;
  matchCase: boolean;
}

export type SearchStep = "first" | "next" | "previous" | "replace" | "replaceAll";

export interface Surface {
  readonly element: HTMLElement;
  focus(atEnd?: boolean): void;
  getText(): string;
  /** A change that the author did not make here is not theirs to undo. */
  setText(text: string, isUndoable: boolean): void;
  /** The words that readers get, for counting. */
  words(): string;
  run(command: string): void;
  isActive(command: string): boolean;
  hasSelectedText(): boolean;
  selectionBox(): DOMRect;
  /** The words of the caret's line. There are none in code, or while something is selected. */
  aroundCaret(): { before: string; after: string } | null;
  replaceBeforeCaret(length: number, words: string): void;
  /** Types a slash on an empty line, which it makes if need be. */
  startSlash(): void;
  linkAddress(): string;
  /** Links the selection, or without one adds the words. An empty address takes the link away. */
  setLink(address: string, words: string): void;
  insertAddress(address: string): void;
  insertMedia(media: Media): void;
  insertFiles(files: File[], asGallery?: boolean): void;
  moveCaretTo(x: number, y: number): void;
  headings(): Heading[];
  /** Highlights the matches, and tells which is selected, counting from 1. */
  search(search: Search, step?: SearchStep): { index: number; total: number };
}

let current: Surface | null = null;
const listeners: ((isEdit: boolean) => void)[] = [];

/** There is none while the plain text area is in use. */
export const surface = (): Surface | null => current;

export function onSurfaceUpdate(listener: (isEdit: boolean) => void): void {
  listeners.push(listener);
}

export function surfaceUpdated(isEdit = false): void {
  for (const listener of listeners) listener(isEdit);
}

export function setSurface(next: Surface | null): void {
  current = next;
  surfaceUpdated();
}

export function boxAround(a: Omit<DOMRect, "x" | "y" | "width" | "height" | "toJSON">, b = a): DOMRect {
  const left = Math.min(a.left, b.left);
  return new DOMRect(left, a.top, Math.max(a.right, b.right) - left, b.bottom - a.top);
}
