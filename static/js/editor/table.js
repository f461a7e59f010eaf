// Adds and removes the rows and columns of the table that holds the caret.

import { around, moveInto, paragraphAfter, propOpen } from "./caret.js";
import { all, make } from "./dom.js";
import { edit, jodit } from "./rich.js";

/** @param {string} action */
export function changeTable(action) {
  const [table, row, cell] = [around("table"), around("tr"), around("td, th")];
  if (!table || !row || !cell) return;
  const grid = jodit.getInstance("Table", jodit.o);
  const [rowIndex, columnIndex] = grid.formalCoordinate(table, cell);
  const cellsBefore = new Set(all(table, "td, th"));
  edit(() => {
    const body = table.querySelector("tbody");
    if (action === "addRow" && row.matches("thead > :last-child") && body) {
      const width = all(row, "th, td").reduce((sum, head) => sum + Number(head.getAttribute("colspan") ?? 1), 0);
      body.prepend(make("tr", {}, ...Array.from({ length: width }, () => make("td"))));
    } else if (action === "addRow") grid.appendRow(table, row, true);
    else if (action === "addColumn") grid.appendColumn(table, cell, true);
    else if (action === "removeRow") grid.removeRow(table, rowIndex);
    else if (action === "removeColumn") grid.removeColumn(table, columnIndex);

    const added = all(table, "td, th").filter((each) => !cellsBefore.has(each));
    for (const each of added) {
      if (each.matches("thead td")) each.replaceWith(make("th", {}, make("br")));
      else propOpen(each);
    }
    const cells = all(table, "td, th");
    if (cells.length === 0) {
      moveInto(paragraphAfter(table));
      table.remove();
    } else {
      moveInto(cells.find((each) => !cellsBefore.has(each)) ?? (cell.isConnected ? cell : cells[0]));
    }
  });
}
