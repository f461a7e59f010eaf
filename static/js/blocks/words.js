/** The messages that the page has brought for these scripts. That of an exported site brings none. */
export const words = {
  close: "Close",
  zoom: "Zoom",
  previous: "Previous picture",
  next: "Next picture",
  picture: "Picture",
  pictureFailed: "The picture could not be loaded.",
  diagram: "Diagram",
  diagramFailed: "This diagram could not be drawn.",
  diagramStopped: "This diagram is too large to draw.",
  ...document.getElementById("rd-blocks")?.dataset,
};
