// Opens an article's pictures in PhotoSwipe.

import { words } from "./words.js";

const LIBRARY = new URL("../../vendor/photoswipe/", import.meta.url);

const style = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${LIBRARY}photoswipe.css` });
const loading = Promise.all([
  import(`${LIBRARY}photoswipe.esm.min.js`),
  new Promise((resolve, reject) => document.head.append(Object.assign(style, { onload: resolve, onerror: reject }))),
]);

/** @param {HTMLAnchorElement} link */
function slideOf(link) {
  const image = /** @type {HTMLImageElement} */ (link.querySelector("img"));
  const [width, height] = link.dataset.size?.split("x").map(Number) ?? [image.naturalWidth, image.naturalHeight];
  return {
    src: link.href,
    srcset: image.srcset,
    msrc: image.currentSrc,
    alt: image.alt,
    // A picture from another site that has not loaded yet is measured when it has.
    width: width || 1500,
    height: height || 1000,
    isMeasured: width > 0,
    caption: link.closest("figure")?.querySelector(":scope > figcaption")?.textContent ?? "",
  };
}

let isOpen = false;

/** @param {HTMLAnchorElement} chosen */
export async function open(chosen) {
  const [{ default: PhotoSwipe }] = await loading;
  if (isOpen) return;
  isOpen = true;
  const links = /** @type {HTMLAnchorElement[]} */ ([
    ...(chosen.closest(".prose")?.querySelectorAll(".rd-zoom") ?? []),
  ]);
  const viewer = new PhotoSwipe({
    dataSource: links.map(slideOf),
    index: links.indexOf(chosen),
    bgOpacity: 1,
    showHideAnimationType: "fade",
    closeTitle: words.close,
    zoomTitle: words.zoom,
    arrowPrevTitle: words.previous,
    arrowNextTitle: words.next,
    errorMsg: words.pictureFailed,
  });
  const caption = Object.assign(document.createElement("p"), {
    className: "rd-caption pswp__hide-on-close",
    dir: "auto",
  });
  viewer.on("change", () => caption.replaceChildren(viewer.currSlide.data.caption));
  viewer.on("loadComplete", (/** @type {any} */ { content: { data, element, index }, isError }) => {
    if (isError || data.isMeasured) return;
    Object.assign(data, { width: element.naturalWidth, height: element.naturalHeight, isMeasured: true });
    viewer.refreshSlideContent(index);
  });
  // A phone's Back closes the picture and stays in the article.
  const back = "CloseWatcher" in window ? new /** @type {any} */ (window).CloseWatcher() : null;
  back?.addEventListener("close", () => viewer.close());
  viewer.on("destroy", () => {
    back?.destroy();
    isOpen = false;
    chosen.focus({ preventScroll: true });
  });
  viewer.init();
  viewer.element.setAttribute("aria-label", words.picture);
  viewer.element.append(caption);
}
