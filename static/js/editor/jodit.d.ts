/** The part of Jodit's API that the editor uses. */
interface JoditEditor {
  value: string;
  editor: HTMLElement;
  container: HTMLElement;
  history: { clear(): void; updateStack(): void };
  s: { commitStyle(style: { element: string }): void };
  execCommand(command: string, showUI?: boolean, value?: string): void;
  getInstance(name: "Table", options: object): JoditTable;
  o: object;
  synchronizeValues(): void;
}

interface JoditTable {
  appendRow(table: HTMLElement, row: HTMLElement, after: boolean): void;
  appendColumn(table: HTMLElement, cell: HTMLElement, after: boolean): void;
  removeRow(table: HTMLElement, index: number): void;
  removeColumn(table: HTMLElement, index: number): void;
  formalCoordinate(table: HTMLElement, cell: HTMLElement): number[];
}

declare const Jodit: { make(element: HTMLElement, options: object): JoditEditor };
