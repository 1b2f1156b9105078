// The document around every page: head, masthead, contents and the links to its neighbours.

import { escapeHtml } from "./html.ts";
import { noWebGpuNotice } from "./no-webgpu.ts";
import { curlQuotes } from "./quotes.ts";
import { groupsOf, readingOrder } from "./reading-order.ts";
import type { Entry, Heading, Page, SiteMap } from "./site-map.ts";

export const COURSE = "The Missing Stages";

// Runs before the first paint, so that a saved theme never flashes. client/theme.ts saves it.
export const RESTORE_THEME = `try {
  const theme = localStorage.getItem("missing-stages:theme");
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
} catch { /* Storage is blocked: follow the system. */ }`;

export function renderPage(page: Page, site: SiteMap): string {
  const { entry, root } = page;
  const isFront = entry.path === "";
  const title = escapeHtml(isFront ? entry.title : `${entry.title} · ${COURSE}`);
  return curlQuotes(`<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<meta name="description" content="${escapeHtml(entry.summary)}">
<link rel="icon" href="${root}assets/favicon.svg" type="image/svg+xml">
<script>${RESTORE_THEME}</script>
<link rel="stylesheet" href="${root}assets/site.css">
<script type="module" src="${root}assets/page.js"></script>
</head>
<body class="${isFront ? "front" : "lesson"}">
<a class="skip" href="#main-content">Skip to the content</a>
${masthead(root)}
${contents(page, site)}
<main id="main-content">
<article class="${isFront ? "cover" : "prose"}">
${noWebGpuNotice(page, site)}
${chapterLabel(entry)}
${page.body}
</article>
${neighbours(page, site)}
</main>
<footer class="colophon"><p>${COURSE}. Text and code are under the MIT licence.</p></footer>
</body>
</html>
`);
}

function chapterLabel({ number, second, isSecond }: Entry): string {
  const page = second || isSecond ? ` · Page ${isSecond ? 2 : 1} of 2` : "";
  return number === undefined ? "" : `<p class="eyebrow">Chapter ${number}${page}</p>`;
}

function masthead(root: string): string {
  return `<header class="masthead">
<a class="brand" href="${root}"><img src="${root}assets/favicon.svg" width="28" height="28" alt="">${COURSE}</a>
<button type="button" class="search-toggle" aria-label="Search" aria-haspopup="dialog" aria-keyshortcuts="/">
${icon('<circle cx="8.5" cy="8.5" r="5.75"/><path d="m13 13 4.5 4.5"/>')}
<span>Search</span><kbd aria-hidden="true">/</kbd>
</button>
<button type="button" class="contents-toggle" aria-label="Contents" popovertarget="site-contents">
${icon('<path d="M3 5h14M3 10h14M3 15h14"/>')}
<span>Contents</span>
</button>
<button type="button" class="theme-toggle" aria-label="Dark theme" title="Switch between light and dark">
${
    icon(
      '<circle cx="10" cy="10" r="7.5"/><path d="M10 2.5a7.5 7.5 0 0 1 0 15z" fill="currentColor"/>',
    )
  }
</button>
</header>`;
}

function icon(shapes: string): string {
  return `<svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true" fill="none"
stroke="currentColor" stroke-width="1.5" stroke-linecap="round">${shapes}</svg>`;
}

/** A sidebar where there is room. Elsewhere it is a popover, which needs no script. */
function contents(page: Page, site: SiteMap): string {
  const outline = list("outline", page.outline.map(sectionLink));
  const isCurrent = ({ path }: Entry): boolean => path === page.entry.path;
  const item = (entry: Entry): string => entryLink(entry, page) + (isCurrent(entry) ? outline : "");
  const groups = groupsOf(site)
    .map(([heading, entries]) => group(heading, list("pages", entries.map(item))));
  // A linked file, such as a page of the manual, has no link of its own to put its sections under.
  if (outline && !readingOrder(site).some(isCurrent)) groups.push(group("On this page", outline));
  return `<nav id="site-contents" class="contents" popover aria-label="Contents">
${groups.join("\n")}
</nav>`;
}

function group(heading: string, links: string): string {
  return `<p class="eyebrow">${heading}</p>\n${links}`;
}

function list(className: string, items: string[]): string {
  if (items.length === 0) return "";
  return `<ol class="${className}">
${items.map((item) => `<li>${item}</li>`).join("\n")}
</ol>`;
}

function entryLink(entry: Entry, page: Page): string {
  const current = entry.path === page.entry.path ? ` aria-current="page"` : "";
  const shown = entry.isSecond ? "" : entry.number;
  const number = shown === undefined ? "" : `<span class="number">${shown}</span> `;
  return `<a href="${href(entry, page)}"${current}>${number}${escapeHtml(entry.title)}</a>`;
}

function sectionLink({ id, text, depth }: Heading): string {
  return `<a href="#${escapeHtml(id)}" data-depth="${depth}">${escapeHtml(text)}</a>`;
}

function neighbours(page: Page, site: SiteMap): string {
  const order = readingOrder(site);
  const place = order.findIndex((entry) => entry.path === page.entry.path);
  if (place < 0) return "";
  const link = (entry: Entry | undefined, rel: string, label: string): string =>
    entry === undefined ? "" : `<a href="${href(entry, page)}" rel="${rel}">
<span class="eyebrow">${label}</span> ${escapeHtml(entry.title)}</a>`;
  return `<nav class="neighbours" aria-label="Previous and next">
${link(order[place - 1], "prev", "Previous")}
${link(order[place + 1], "next", "Next")}
</nav>`;
}

function href(entry: Entry, from: Page): string {
  return escapeHtml(from.root + entry.path);
}
