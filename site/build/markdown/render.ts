// Turns a Markdown file into the body of a page.
import GithubSlugger from "github-slugger";
import { Marked, type RendererObject, type Token, type Tokens } from "marked";
import { unbroken } from "../../client/unbroken.ts";
import type { Line } from "../blocks/block.ts";
import { BLOCKS } from "../blocks/mod.ts";
import { readSource, resolvePath } from "../course-files.ts";
import { escapeHtml } from "../html.ts";
import { plainListing, sideBySide } from "../listing-html.ts";
import type { Place } from "../problems.ts";
import type { Heading } from "../site-map.ts";
import type { Content, PageContext } from "./context.ts";
import { figure, inlineSvg } from "./figure.ts";
import { formulas } from "./formulas.ts";
import { cutAtTitles, plainText, summaryOf } from "./headings.ts";
import { holdPunctuation, inlineCode } from "./line-breaks.ts";
import { findLines } from "./lines.ts";
import { table } from "./table.ts";

/** Any other tag is shown as text, so `array<f32>` cannot vanish from a sentence. */
const ALLOWED_TAGS = /&lt;(\/?(?:br|kbd|sub|sup|details|summary))&gt;/g;

/** Keeps an entity, such as `&nbsp;`. */
function escapeText(text: string): string {
  return escapeHtml(text).replace(/&amp;(?=#?\w+;)/g, "&");
}

/** `pages` are those of one file: two for a lesson with a second title, or else one. */
export function renderMarkdown(pages: PageContext[]): Content[] {
  return new MarkdownFile(pages[0]).render(pages);
}

class MarkdownFile {
  #marked: Marked;
  #lines = new Map<Token, number>();
  #slugger = new GithubSlugger();
  #headings: Heading[] = [];

  constructor(private page: PageContext) {
    const renderer: RendererObject = {
      code: (token) => this.#attempt(token, () => this.#code(token)),
      codespan: ({ text }) => inlineCode(text),
      link: (token) => this.#attempt(token, () => this.#link(token)),
      image: (token) => this.#attempt(token, () => this.#image(token)),
      heading: (token) => this.#heading(token),
      paragraph: (token) => this.#paragraph(token),
      html: ({ text }) =>
        escapeHtml(text.replace(/<!--[^]*?-->/g, "")).replace(ALLOWED_TAGS, "<$1>")
          .replaceAll("&lt;live&gt;", '<span class="live-only">')
          .replaceAll("&lt;/live&gt;", "</span>"),
      // This also escapes the text after a <kbd> or <script>, which marked would not.
      text: (token) => "tokens" in token && token.tokens ? false : escapeText(unbroken(token.text)),
      table(token): string {
        return table(this, token);
      },
    };
    const extensions = formulas((token, work) => this.#attempt(token, work));
    this.#marked = new Marked({ renderer, extensions });
  }

  render(pages: PageContext[]): Content[] {
    const tokens = this.#lex(readSource(this.page.source.file), 1);
    const parts = pages.length > 1 ? cutAtTitles(tokens) : [tokens];
    for (const [title] of parts.slice(pages.length)) {
      this.page.problems.add(this.#place(title), 'A lesson has two pages at most; write "## ".');
    }
    return pages.map((page, i) => this.#renderPage(page, parts[i]));
  }

  #renderPage(page: PageContext, tokens: Token[]): Content {
    const { file } = page.source;
    this.page = page;
    this.#headings = [];
    const body = holdPunctuation(this.#marked.parser(tokens));
    if (this.#headings[0]?.depth !== 1) {
      this.page.problems.add({ file, line: 1 }, 'A page starts with its title: "# Title".');
    }
    return { body, headings: this.#headings, summary: summaryOf(tokens) };
  }

  #lex(text: string, firstLine: number, as: "blocks" | "inline" = "blocks"): Token[] {
    const lexer = new this.#marked.Lexer(this.#marked.defaults);
    const tokens = as === "inline" ? lexer.inlineTokens(text) : lexer.lex(text);
    for (const entry of findLines(text, tokens, firstLine)) this.#lines.set(...entry);
    return tokens;
  }

  #place(token: Token): Place {
    return { file: this.page.source.file, line: this.#lines.get(token)! };
  }

  #attempt(token: Token, work: () => string): string {
    return this.page.problems.attempt(this.#place(token), work) ?? "";
  }

  #inlineTokens(tokens: Token[]): string {
    return this.#marked.Parser.parseInline(tokens, this.#marked.defaults);
  }

  #inline({ text, place }: Line): string {
    return this.#inlineTokens(this.#lex(text, place.line, "inline"));
  }

  #code(token: Tokens.Code): string {
    const kind = token.lang?.split(/\s/)[0] || "text";
    const handler = BLOCKS.get(kind);
    if (!handler) return sideBySide([plainListing(token.text, kind)]);

    const place = this.#place(token);
    const lines = token.text.split("\n")
      .map((text, i) => ({ text: text.trim(), place: { ...place, line: place.line + 1 + i } }))
      .filter(({ text }) => text);
    return handler({
      lines,
      place,
      page: this.page,
      title: this.#headings[0]?.text ?? "",
      id: `block-${place.line}`,
      inline: (line) => this.#inline(line),
      markdown: (text) => this.#marked.parser(this.#lex(text, place.line)),
    });
  }

  #heading({ tokens, depth }: Tokens.Heading): string {
    const text = plainText(tokens);
    const id = this.#slugger.slug(text);
    this.#headings.push({ id, text, depth });
    const anchor = depth === 1
      ? ""
      : `<a class="anchor" href="#${id}" aria-label="Link to this section">#</a>`;
    return `<h${depth} id="${id}">${this.#inlineTokens(tokens)}${anchor}</h${depth}>\n`;
  }

  /** An image alone in its paragraph is a figure, and its title is the caption. */
  #paragraph({ tokens }: Tokens.Paragraph): string {
    const [first] = tokens;
    const html = this.#inlineTokens(tokens);
    if (tokens.length > 1 || first?.type !== "image") return `<p>${html}</p>\n`;
    return figure(html, this.#inline({ text: first.title ?? "", place: this.#place(first) }));
  }

  #link(token: Tokens.Link): string {
    const text = this.#inlineTokens(token.tokens);
    const url = this.page.links.link(token.href, this.#place(token), this.page);
    if (url === undefined) return text;
    const title = token.title ? ` title="${escapeHtml(token.title)}"` : "";
    return `<a href="${escapeHtml(url)}"${title}>${text}</a>`;
  }

  #image({ href, tokens }: Tokens.Image): string {
    const { links, root, source } = this.page;
    const description = plainText(tokens);
    if (href.endsWith(".svg") && !URL.canParse(href)) {
      return inlineSvg(resolvePath(source.file, href), description);
    }
    const url = root + links.image(href, source.file);
    return `<img src="${escapeHtml(url)}" alt="${escapeHtml(description)}" loading="lazy">`;
  }
}
