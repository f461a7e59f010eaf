// Runs Mermaid for the page that framed this one. It is no module, since a frame without an origin cannot load one.

let count = 0;

/**
 * @param {string} source
 * @param {string} theme
 * @param {string} fontFamily
 */
async function render(source, theme, fontFamily) {
  const { mermaid } = /** @type {any} */ (window);
  mermaid.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true, theme, fontFamily });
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
