// Lets a reader choose light or dark, and remembers that in their browser. It runs before the page is drawn.

{
  const root = document.documentElement;
  const KEY = "redink:scheme";
  const blogs = root.dataset.scheme;
  const remembers = document.currentScript?.dataset.remembers === "true";
  const device = matchMedia("(prefers-color-scheme: dark)");
  const isDark = (/** @type {string | undefined} */ scheme) =>
    scheme === "system" ? device.matches : scheme === "dark";

  /** @param {(storage: Storage) => void} use */
  const withStorage = (use) => {
    try {
      if (remembers) use(localStorage);
    } catch {
      // A browser that stores nothing switches this page alone.
    }
  };
  withStorage((storage) => {
    root.dataset.scheme = storage.getItem(KEY) ?? blogs;
  });

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest(".scheme-switch"))) return;
    const other = isDark(root.dataset.scheme) ? "light" : "dark";
    const isOwn = isDark(other) !== isDark(blogs);
    root.dataset.scheme = isOwn ? other : blogs;
    withStorage((storage) => (isOwn ? storage.setItem(KEY, other) : storage.removeItem(KEY)));
  });
}
