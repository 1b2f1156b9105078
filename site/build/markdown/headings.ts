// What a Markdown file's headings say, and where they cut a lesson into pages.
import GithubSlugger from "github-slugger";
import { Marked, type Token, type Tokens } from "marked";
import { readSource } from "../course-files.ts";
import { formulas } from "./formulas.ts";

/** The anchors of the headings from a lesson's second title on. Links need them in advance. */
export function secondPageIds(file: string): string[] {
  const marked = new Marked({ extensions: formulas((_, work) => work()) });
  const slugger = new GithubSlugger();
  const [, second = []] = cutAtTitles(marked.lexer(readSource(file))).map((tokens) => {
    const ids: string[] = [];
    marked.walkTokens(tokens, (token) => {
      if (token.type === "heading") ids.push(slugger.slug(plainText(token.tokens!)));
    });
    return ids;
  });
  return second;
}

export function cutAtTitles(tokens: Token[]): Token[][] {
  const titles = tokens.flatMap((token, i) =>
    token.type === "heading" && token.depth === 1 ? i : []
  );
  return [0, ...titles.slice(1)].map((start, i, starts) => tokens.slice(start, starts[i + 1]));
}

export function plainText(tokens: Tokens.Generic[]): string {
  return tokens.map((token) => token.tokens ? plainText(token.tokens) : token.text ?? "")
    .join("").replace(/\s+/g, " ");
}

/** What a comment `<!-- summary: ... -->` says of the page, or else its first paragraph. */
export function summaryOf(tokens: Token[]): string {
  const stated = tokens.map(({ raw }) => raw.match(/^<!-- summary:([^]*?)-->/)?.[1]).find(Boolean);
  const opening = tokens.filter(({ type }) => type === "paragraph").slice(0, 1);
  return stated?.trim().replace(/\s+/g, " ") ?? plainText(opening);
}
