// An upload's row stands in the text, where its Markdown will go.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { Upload } from "../upload.ts";
import { addBlock, markdownFor } from "./commands.ts";

class Row extends WidgetType {
  constructor(readonly upload: Upload) {
    super();
  }

  toDOM(): HTMLElement {
    return this.upload.row;
  }

  // CodeMirror drops what is out of sight, and a failure must still be seen.
  destroy(): void {
    const { row, state } = this.upload;
    if (state !== "settled")
      queueMicrotask(() => row.isConnected || document.getElementById("rd-uploads")?.append(row));
  }
}

interface Place {
  upload: Upload;
  pos: number;
}

const hold = StateEffect.define<Place>();
const release = StateEffect.define<Upload>();

export const uploadPlaces = StateField.define<Place[]>({
  create: () => [],
  update(places, { changes, effects }) {
    const kept = places.filter(
      ({ upload }) => !effects.some((effect) => effect.is(release) && effect.value === upload),
    );
    const added = effects.flatMap((effect) => (effect.is(hold) ? [effect.value] : []));
    return [...kept.map(({ upload, pos }) => ({ upload, pos: changes.mapPos(pos, -1) })), ...added];
  },
  provide: (field) =>
    EditorView.decorations.from(
      field,
      (places): DecorationSet =>
        Decoration.set(
          places.map(({ upload, pos }) => Decoration.widget({ widget: rowOf(upload), side: -1 }).range(pos)),
          true,
        ),
    ),
});

const rows = new WeakMap<Upload, Row>();
const rowOf = (upload: Upload): Row => rows.get(upload) ?? (rows.set(upload, new Row(upload)).get(upload) as Row);

function settle(view: EditorView, upload: Upload): void {
  const { pos } = view.state.field(uploadPlaces).find((place) => place.upload === upload) as Place;
  const { from, to } = view.state.doc.lineAt(pos);
  // The author may have written on the line that was kept for it.
  const insert = upload.media ? (pos > from ? "\n\n" : "") + markdownFor(upload.media) + (pos < to ? "\n\n" : "") : "";
  const changes = view.state.changes({ from: pos, insert });
  view.dispatch({
    changes,
    selection: view.state.selection.map(changes, 1),
    effects: release.of(upload),
    userEvent: "action",
  });
}

export function insertFiles(view: EditorView, files: File[], asGallery = false): void {
  // Pictures on consecutive lines make a gallery.
  const between = asGallery ? "\n" : "\n\n";
  const start = addBlock(view, between.repeat(files.length - 1));
  const places = files.map((file, index) => ({
    upload: new Upload(file, (upload) => settle(view, upload)),
    pos: start + index * between.length,
  }));
  view.dispatch({ effects: places.map((place) => hold.of(place)) });
}
