// Markdown as it is highlighted.

import { markdownLanguage } from "@codemirror/lang-markdown";
import { Language } from "@codemirror/language";
import type { InlineParser, MarkdownParser } from "@lezer/markdown";

const EAST_ASIAN = /[\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef]/;
const STRONG = { resolve: "StrongEmphasis", mark: "EmphasisMark" };

/** The server reads これは**「大事」**です as bold, though CommonMark wants a space outside the stars. */
const eastAsianStrong: InlineParser = {
  name: "EastAsianStrong",
  before: "Emphasis",
  parse(line, next, pos) {
    if (next !== "*".charCodeAt(0) || !/^\*\*(?!\*)/.test(line.slice(pos, pos + 3)) || !EAST_ASIAN.test(line.text))
      return -1;
    const [before, after] = [line.slice(pos - 1, pos), line.slice(pos + 2, pos + 3)];
    return line.addDelimiter(STRONG, pos, pos + 2, /\S/.test(after), /\S/.test(before));
  },
};

const parser = (markdownLanguage.parser as MarkdownParser).configure({ parseInline: [eastAsianStrong] });

export const language = new Language(markdownLanguage.data, parser, [], "markdown");
