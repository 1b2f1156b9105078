// Sets the glossary as lists of definitions, with an anchor for each term and an index of letters.
// An entry is a paragraph: `**[Term](link)**: Meaning.`, perhaps with `Also: one name, another.`
// for synonyms and `Related: …` for other words that should find it.
import GithubSlugger from "github-slugger";
import { parse } from "node-html-parser";
import { escapeHtml } from "./html.ts";
import type { Content } from "./markdown/context.ts";

export const GLOSSARY = "site/pages/glossary.md";

const ENTRY = /<p><strong>(.*?)<\/strong>:\s([^]*?)<\/p>\n/g;
const OTHER_NAMES = /\s(Also|Related):\s([^]*?)\.(?=\sRelated:|$)/g;
const LIST = new RegExp(`(?:${ENTRY.source})+`, "g");
/** The headings of the course's own terms, "A to B" and "S". The lists for porters have names. */
const LETTERS = /^[A-Z]( to [A-Z])?$/;

export function asGlossary(content: Content): Content {
  const slugger = new GithubSlugger();
  for (const { id } of content.headings) slugger.slug(id);
  const terms: string[] = [];

  const entry = (_: string, term: string, text: string): string => {
    const name = parse(term).text;
    const id = slugger.slug(name);
    terms.push(id);
    const anchor = `<a class="anchor" href="#${id}" aria-label="Link to ${escapeHtml(name)}">#</a>`;
    const meaning = text.replace(OTHER_NAMES, "");
    const synonyms = [...text.matchAll(OTHER_NAMES)].map(([, label, list]) => {
      const names = list.split(/,\s/).map((other) => `<span>${other}</span>`).join(", ");
      return `\n<dd class="synonyms">${label}: ${names}</dd>`;
    }).join("");
    // A long name may wrap between its parts.
    const shown = term.replace(/(?<=<code>\w*[a-z])(?=[A-Z])/g, "<wbr>");
    return `<div><dt id="${id}">${shown}${anchor}</dt>\n<dd>${meaning}</dd>${synonyms}</div>\n`;
  };
  const body = content.body
    .replace(LIST, (list) => `<dl class="glossary">\n${list.replace(ENTRY, entry)}</dl>\n`);

  const others = content.headings.slice(1).filter(({ text }) => !LETTERS.test(text));
  const own = terms.filter((id) =>
    others.every((part) => body.indexOf(`id="${id}"`) < body.indexOf(`id="${part.id}"`))
  );
  const links = [
    ...[...Map.groupBy(own, (id) => id[0].toUpperCase())]
      .map(([letter, [id]]) => `<a href="#${id}">${letter}</a>`),
    ...others.map(({ id, text }) => `<a class="part" href="#${id}">${escapeHtml(text)}</a>`),
  ];
  const index = `<nav class="glossary-index" aria-label="Terms">${links.join("\n")}</nav>\n`;
  return { ...content, terms, body: body.replace("<h2", () => `${index}<h2`) };
}
