// The blog's own articles, as options to link to.

import { call } from "../page/api.js";
import { make } from "../page/dom.js";
import { type Article, Status } from "../page/protocol.js";

const OFFERED = 5;

/** Without words, these are the latest. */
export async function findArticles(words: string, list: HTMLElement): Promise<HTMLElement[]> {
  const query = new URLSearchParams({ q: words, status: String(Status.published), pageSize: String(OFFERED) });
  const found = await call<{ list: Article[] }>(`/article/list?${query}`);
  return found.list.map(({ id, title, excerpt, url, issueTime }) => {
    const name = title || String(excerpt);
    const target = { "data-url": new URL(url, location.href).pathname, "data-title": name };
    const date = new Date(String(issueTime)).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
    return make("div", { id: `${list.id}-${id}`, role: "option", ...target }, name, make("small", {}, date));
  });
}
