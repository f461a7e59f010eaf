// The grammars of programming languages, which are loaded with the first block of code.

import dockerfile from "highlight.js/lib/languages/dockerfile";
import { common, createLowlight } from "lowlight";

type Tree = ReturnType<typeof lowlight.highlight>["children"];

const lowlight = createLowlight({ ...common, dockerfile });
const LONGEST_COLOURED = 50_000;
const KINDS = Object.entries({
  k: "keyword literal selector-tag meta",
  s: "string regexp",
  c: "comment",
  n: "number",
  a: "attr attribute",
  f: "title built_in",
  t: "type name section",
  gi: "addition",
  gd: "deletion",
}).flatMap(([kind, scopes]) => scopes.split(" ").map((scope) => [`hljs-${scope}`, kind]));
const KIND_OF: Record<string, string> = Object.fromEntries(KINDS);

export function tokensOf(language: string, code: string): { from: number; to: number; kind: string }[] {
  const name = language.replace(/^diff-/, "");
  if (!lowlight.registered(name) || code.length > LONGEST_COLOURED) return [];
  let from = 0;
  const flatten = (tree: Tree, kind: string): ReturnType<typeof tokensOf> =>
    tree.flatMap((node) => {
      if (node.type === "element")
        return flatten(node.children, KIND_OF[(node.properties.className as string[])[0]] ?? kind);
      if (node.type !== "text") return [];
      const token = { from, to: from + node.value.length, kind };
      from = token.to;
      return kind ? [token] : [];
    });
  return flatten(lowlight.highlight(name, code).children, "");
}
