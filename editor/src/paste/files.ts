// Files that are pasted into the text, or dropped anywhere on the page.

import { insertFiles } from "../body.ts";
import { form } from "../page/config.js";
import { closest, consume } from "../page/dom.js";
import { surface } from "../surface.ts";

/** Word and Excel offer a picture of the copied text as well as the text. */
const isFiles = (data: DataTransfer | null): data is DataTransfer =>
  Boolean(data?.files.length) && !(data?.types.includes("text/html") && data.getData("text/plain").trim());

form.addEventListener(
  "paste",
  (event) => {
    if (!isFiles(event.clipboardData) || !closest(event.target, "#rd-body, #rd-markdown, #rd-source")) return;
    consume(event);
    insertFiles([...event.clipboardData.files]);
  },
  { capture: true },
);

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("is-drop-target");
});
document.addEventListener("dragleave", () => form.classList.remove("is-drop-target"));

document.addEventListener(
  "drop",
  (event) => {
    form.classList.remove("is-drop-target");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    // This takes the editor's drop cursor away.
    event.target?.dispatchEvent(new DragEvent("dragend", { bubbles: true }));
    if (closest(event.target, ".panes")) surface()?.moveCaretTo(event.clientX, event.clientY);
    insertFiles([...event.dataTransfer.files]);
  },
  { capture: true },
);
