// The markup of a listing: its lines, its caption, and the box that holds one listing or two.
import { highlightLines } from "./highlight.ts";
import { escapeHtml } from "./html.ts";

/** The most columns that styles/listing.css sets side by side: on a laptop, and on a wider screen. */
const PAIR_COLUMNS = [54, 64];
/** The most that fit the width of the text. */
const TEXT_COLUMNS = 80;

export interface ListedLine {
  html: string;
  /** In its file, from 1. */
  number?: number;
  /** How a step sees it. A gap stands for lines that are left out. */
  mark?: "added" | "removed" | "context" | "gap";
}

export interface Listing {
  lines: ListedLine[];
  language: string;
  /** HTML, as is the footer. */
  caption?: string;
  footer?: string;
  isNumbered?: boolean;
}

/** Code that is in no file. */
export function plainListing(code: string, language: string): Listing {
  return { lines: highlightLines(code, language).map((html) => ({ html })), language };
}

export function listingHtml({ lines, language, caption, footer, isNumbered }: Listing): string {
  const rows = lines.map(({ html, mark, number }) => {
    const tag = mark === "added" ? "ins" : mark === "removed" ? "del" : "span";
    const numbered = isNumbered && number ? ` data-line="${number}"` : "";
    // The stroke through a removed line starts after its indentation.
    const code = mark === "removed" ? html.replace(/\S.*/, "<span>$&</span>") : html;
    return `<${tag} class="line${mark ? ` ${mark}` : ""}"${numbered}>${code}</${tag}>`;
  });
  const kind = isNumbered || lines.some(({ mark }) => mark) ? ' class="marked"' : "";
  return `<figure class="listing" data-language="${escapeHtml(language)}">` +
    (caption ? `<figcaption>${caption}</figcaption>` : "") +
    `<pre${kind} tabindex="0"><code>${rows.join("\n")}</code></pre>${footer ?? ""}</figure>`;
}

export function sideBySide(listings: Listing[], id?: string): string {
  const columns = Math.max(...listings.map(columnsOf));
  const pairColumns = listings.length === 2 && PAIR_COLUMNS.find((most) => columns <= most);
  const attributes = [
    id && `id="${id}"`,
    `data-count="${listings.length}"`,
    new Set(listings.map(({ language }) => language)).size > 1 && "data-mixed",
    pairColumns && `data-columns="${pairColumns}"`,
    columns > TEXT_COLUMNS && "data-wide",
  ].filter(Boolean);
  return `<div class="listings" ${attributes.join(" ")}>` +
    `${listings.map(listingHtml).join("")}</div>\n`;
}

function columnsOf({ lines }: Listing): number {
  const lengths = lines.map(({ html }) => html.replace(/<.*?>/g, "").replace(/&\w+;/g, "&").length);
  // A step's signs take one column more than the margin that they stand in.
  return Math.max(0, ...lengths) + Number(lines.some(({ mark }) => mark));
}

/** Takes away the indentation that all the lines share. */
export function dedent(lines: ListedLine[]): ListedLine[] {
  const indent = Math.min(...lines.map(({ html }) => html.search(/\S/)).filter((at) => at >= 0));
  return lines.map((line) => ({ ...line, html: line.html.slice(indent) }));
}
