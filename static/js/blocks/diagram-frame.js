// Runs Mermaid for the page that framed this one. It is no module, since a frame without an origin cannot load one.

let count = 0;

/** The fills of slices and branches, which the themes would make grey or black. */
const FILLS = {
  neutral: "#9cc3e6 #f2b880 #a5d6a7 #ef9a9a #c5b3e6 #ffe082 #80cbc4 #f4b6d2 #bcaaa4 #c5e1a5 #b0bec5 #ffccbc",
  dark: "#3b6ea5 #a8622a #3d7d4a #a84848 #6f55a3 #8a7420 #2b7d77 #9c4a76 #75594e #5f7a2e #546a76 #a3573d",
};

/** @param {keyof typeof FILLS} theme */
function coloursOf(theme) {
  const fills = FILLS[theme].split(" ");
  const ink = theme === "dark" ? "#f2efe9" : "#222";
  return {
    ...Object.fromEntries(fills.map((fill, i) => [`pie${i + 1}`, fill])),
    ...Object.fromEntries(fills.map((fill, i) => [`cScale${i}`, fill])),
    ...Object.fromEntries(fills.map((_, i) => [`cScaleLabel${i}`, ink])),
    pieOpacity: "1",
    pieSectionTextColor: ink,
  };
}

/**
 * @param {string} source
 * @param {keyof typeof FILLS} theme
 * @param {string} fontFamily
 */
async function render(source, theme, fontFamily) {
  const { mermaid } = /** @type {any} */ (window);
  const look = { theme, fontFamily, themeVariables: coloursOf(theme), themeCSS: ".edgeLabel rect { opacity: 1 }" };
  mermaid.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true, ...look });
  const holder = document.createElement("template");
  holder.innerHTML = (await mermaid.render(`diagram${++count}`, source)).svg;
  const svg = /** @type {SVGSVGElement} */ (holder.content.querySelector("svg"));
  const [width, height] = [svg.viewBox.baseVal.width, svg.viewBox.baseVal.height].map(Math.ceil);
  svg.removeAttribute("style");
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  const title = svg.querySelector(":scope > title")?.textContent ?? "";
  return { text: new XMLSerializer().serializeToString(svg), width, height, title };
}

addEventListener("message", async ({ data: { source, font }, ports: [port] }) => {
  try {
    const { text: light, ...facts } = await render(source, "neutral", font);
    port.postMessage({ light, dark: (await render(source, "dark", font)).text, ...facts });
  } catch {
    port.postMessage(null);
  }
});
