// What the build tells the page template.

export interface Entry {
  /** From the root of the site: `03-normal-drawing/`, `glossary/`, or empty for the front page. */
  path: string;
  title: string;
  summary: string;
  number?: number;
  /** The URL of the chapter's picture, from the root of the site. */
  still?: string;
  /** The second page of a lesson that has two. */
  second?: Entry;
  isSecond?: boolean;
}

export interface SiteMap {
  opening: Entry[];
  chapters: Entry[];
  porting: Entry[];
  reference: Entry[];
  downloads: Downloads;
}

export interface Download {
  /** From the root of the site. */
  path: string;
  name: string;
  bytes: number;
}

export interface Downloads {
  course: Download;
  library: Download;
}

export interface Heading {
  id: string;
  /** Plain text, not yet escaped. */
  text: string;
  depth: number;
}

export interface Page {
  entry: Entry;
  /** The way to the root of the site: `./`, `../` or further up. */
  root: string;
  /** HTML, with its h1. */
  body: string;
  /** The headings below the title. */
  outline: Heading[];
}
