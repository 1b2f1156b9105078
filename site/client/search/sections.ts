// What the build and the page agree on about search.

/** From the root of the site. */
export const SECTIONS_FILE = "assets/search.json";

/** The smallest parts of a page that a result can open at. */
export const PASSAGE = "h1, h2, h3, h4, h5, h6, p, li, tr, dt, dd, figcaption, summary, .line";

export const NOT_SEARCHED = [
  // These read badly as one line of text.
  "script, svg, annotation, nav, .anchor, .playground, .prose > .eyebrow",
  // A browser with no WebGPU hides this.
  ".live-only",
  // Of an exercise only the task is kept, so that a result gives no answer away.
  ".exercise > :not(header, .exercise-task)",
  // Of a step, only the caption and the new lines are kept, so a program is found once.
  ".step-bar, .step-foot, .step-changes > summary, .line.context, .line.removed",
  ".listing > :not(pre)",
].join(", ");

export type Kind =
  | "Explanation"
  | "Porting"
  | "Reference"
  | "Manual"
  | "Common bug"
  | "Glossary"
  | "Exercise"
  | "Recap"
  | "Files"
  | "Listing";

/** The text from one heading to the next, or one entry of the glossary. All is plain text. */
export interface Section {
  /** From the root of the site, with the heading's anchor. */
  url: string;
  /** Empty in the glossary, where the kind says as much. */
  page: string;
  heading: string;
  kind: Kind;
  /** Paragraphs, captions, items of lists and rows of tables. */
  text: string[];
  /** The lines of listings. */
  code: string[];
  /** The terms that the text sets in bold, where it defines them. */
  bold: string[];
  /** In the glossary: the term, then its other names. */
  names?: string[];
  /** In the glossary: the `url` of the section that explains the term. */
  explainedAt?: string;
}
