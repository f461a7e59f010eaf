/** The part of Jodit's API that the editor uses. */
interface JoditEditor {
  value: string;
  editor: HTMLElement;
  events: { on(name: string, handler: () => void): void };
  focus(): void;
}

declare const Jodit: { make(element: HTMLElement, options: object): JoditEditor };
