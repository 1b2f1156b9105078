// Joins each listing to the page of its whole file. The caption leads there, and that page marks
// the listing's lines and leads back. It takes no script, as each excerpt has an anchor of its own.
import { posix } from "node:path";
import { escapeHtml } from "./html.ts";
import type { Listing } from "./listing-html.ts";
import type { Excerpt, PageContext } from "./markdown/context.ts";

/** Where a listing stands. */
export interface Origin {
  page: PageContext;
  /** Of its page. */
  title: string;
  /** The anchor of its block. */
  id: string;
}

/** `listing`, with a caption that opens `source` at its lines. */
export function linkToSource(
  listing: Listing,
  label: string,
  source: Pick<Excerpt, "page" | "part">,
  { page: { path, root, links, excerpts }, title, id }: Origin,
): Listing {
  const excerpt = { ...source, ranges: rangesOf(listing), back: { path, title, id } };
  if (excerpt.ranges.length === 0) return { ...listing, caption: escapeHtml(label) };
  excerpts.push(excerpt);
  const url = `${root}${links.pageOf(source.page)}#${anchorOf(excerpt)}`;
  const caption = `<a href="${escapeHtml(url)}" data-lines="${describe(excerpt.ranges)}">` +
    `<span>${escapeHtml(label)}</span></a>`;
  return { ...listing, caption };
}

/** The whole file for its own page: numbered, and with an anchor for each excerpt of it. */
export function asSource(whole: Listing, page: PageContext, part?: string): Listing {
  const own = page.excerpts.filter((one) => one.page === page.source.file && one.part === part);
  const byAnchor = [...Map.groupBy(own, anchorOf)];
  const lines = whole.lines.map((line) => {
    const anchors = byAnchor.filter(([, [{ ranges }]]) => ranges[0][0] === line.number)
      .map(([anchor]) => `<span class="excerpt" id="${anchor}"></span>`);
    return { ...line, html: anchors.join("") + line.html };
  });
  const name = escapeHtml(part ?? posix.basename(page.source.file));
  const rowOf = (line: number): number => lines.findIndex(({ number }) => number === line) + 1;
  const footers = byAnchor.map(([anchor, excerpts]) => {
    const [{ ranges }] = excerpts;
    const rows = ranges.map(([first, last]) =>
      `.line:nth-child(n+${rowOf(first)}):nth-child(-n+${rowOf(last)})`
    );
    const isTarget = `.listing:has(#${anchor}:target)`;
    return `<style>${isTarget} :is(${rows}) { --in-excerpt: 1 } ` +
      `${isTarget} .from-${anchor} { display: flex }</style><p class="way-back from-${anchor}">` +
      `${linksBack(excerpts, page)} <span>${name}, ${describe(ranges)}</span></p>`;
  });
  return { ...whole, lines, isNumbered: true, footer: footers.join("") };
}

/** One for each page that shows these lines. */
function linksBack(excerpts: Excerpt[], { root }: PageContext): string {
  const byPage = Map.groupBy(excerpts.map(({ back }) => back), ({ path }) => path);
  return [...byPage].map(([path, [{ id, title }]]) =>
    `<a href="${escapeHtml(`${root}${encodeURI(path)}#${id}`)}">Back to ${escapeHtml(title)}</a>`
  ).join(" ");
}

/** Only a gap ends a range, so one takes in the markers that a listing leaves out. */
function rangesOf({ lines }: Listing): Excerpt["ranges"] {
  const runs: number[][] = [[]];
  for (const { mark, number } of lines) {
    if (mark === "gap") runs.push([]);
    else if (number) runs.at(-1)!.push(number);
  }
  return runs.filter((run) => run.length > 0).map((run) => [run[0], run.at(-1)!]);
}

/** `L12-L30`, or for a step's changes `main-ts_L3-L9_L40-L46`. */
function anchorOf({ part, ranges }: Excerpt): string {
  const spans = ranges.map(([first, last]) => `L${first}-L${last}`);
  return [...part ? [part.replace(/^\d|\W/g, "-")] : [], ...spans].join("_");
}

function describe(ranges: Excerpt["ranges"]): string {
  const [first, last] = [ranges[0][0], ranges.at(-1)![1]];
  return first === last ? `line ${first}` : `lines ${first}–${last}`;
}
