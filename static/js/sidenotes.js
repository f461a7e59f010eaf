// Copies each footnote beside its first mark. The theme shows the copies where its margin has room.

for (const note of document.querySelectorAll(".story .footnotes li[id]")) {
  const mark = document.querySelector(`.story .prose > p sup a[href="#${CSS.escape(note.id)}"]`);
  if (!mark) continue;
  const copy = Object.assign(document.createElement("span"), { className: "sidenote", ariaHidden: "true" });
  copy.dataset.number = mark.textContent;
  copy.append(...note.cloneNode(true).childNodes);
  for (const link of copy.querySelectorAll(".footnote-backref")) link.remove();
  for (const part of copy.querySelectorAll("[id]")) part.removeAttribute("id");
  // The notes at the end are the ones for keyboards and screen readers.
  for (const stop of copy.querySelectorAll("a, [tabindex]")) stop.setAttribute("tabindex", "-1");
  mark.closest("sup")?.after(copy);
}
