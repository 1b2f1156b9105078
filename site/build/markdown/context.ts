import type { Links, PageSource } from "../links.ts";
import type { Problems } from "../problems.ts";
import type { Heading } from "../site-map.ts";
import type { Stills } from "../stills.ts";

export interface Content {
  body: string;
  /** The title comes first. */
  headings: Heading[];
  /** What the page is about, as plain text. */
  summary: string;
  /** The anchors of the glossary's terms. */
  terms?: string[];
}

/** The lines that a listing takes from a file. */
export interface Excerpt {
  /** The name that links give the page of the whole file. */
  page: string;
  /** Which file, on a page that has several. */
  part?: string;
  ranges: [first: number, last: number][];
  /** Where the listing stands: its page's path and title, and its anchor. */
  back: { path: string; title: string; id: string };
}

/** What the parts of a page can call on while it is rendered. */
export interface PageContext {
  source: PageSource;
  /** The page's folder in the site. It is the source's, but for a lesson's second page. */
  path: string;
  /** The way from the page to the root of the site. */
  root: string;
  problems: Problems;
  links: Links;
  /** What writes each page that has no file of its own, by the name that links give it. */
  generated: Map<string, (page: PageContext) => Content>;
  /** What the listings of all pages have taken from files so far. */
  excerpts: Excerpt[];
  stills: Pick<Stills, "request" | "requestStep">;
}
