// The page for an address that leads nowhere. A server shows it at any depth, and the build does
// not know the site's path, so it carries its own styles and looks for the root when it opens.
import { readSource } from "./course-files.ts";
import { escapeHtml } from "./html.ts";
import { COURSE, RESTORE_THEME } from "./page.ts";
import type { SiteFiles } from "./publish.ts";
import type { Entry, SiteMap } from "./site-map.ts";

/** A file that marks the root, and that no other site on the same host will have. */
const MARKER = "assets/missing-stages.txt";
const STYLES = ["theme", "base", "not-found"];

/** Runs in the page. It is sent as text, so it may use nothing else in this file. */
async function findRoot(marker: string): Promise<void> {
  const folders = location.pathname.split("/").slice(0, -1);
  for (let depth = 1; depth <= folders.length; depth++) {
    const root = `${location.origin}${folders.slice(0, depth).join("/")}/`;
    if (!(await fetch(root + marker, { method: "HEAD" })).ok) continue;
    for (const link of document.querySelectorAll<HTMLLinkElement>("[data-path]")) {
      link.href = root + link.dataset.path;
    }
    document.querySelector("nav")!.hidden = false;
    return;
  }
}

export function notFoundFiles(site: SiteMap): SiteFiles {
  const html = noticePage({
    title: "Page not found",
    stylesheet: 'data-path="assets/site.css"',
    main: `<p class="eyebrow">Error 404</p>
<h1>This page is <em>missing</em> too</h1>
<p>The course has nothing at this address.</p>
<noscript><p>To reach the front page, remove the last parts of the address.</p></noscript>
<nav aria-label="Contents" hidden>
<p>Go to <a data-path="">the front page</a>, or pick up at a chapter:</p>
<ol>
${site.chapters.map(chapterLink).join("\n")}
</ol>
</nav>`,
    script: `(${findRoot})(${JSON.stringify(MARKER)})`,
  });
  return new Map([["404.html", html], [
    MARKER,
    "404.html finds the root of the site by this file.\n",
  ]]);
}

/** A page that stands in for another. `stylesheet` is the attribute that names the site's. */
export function noticePage(
  { title, stylesheet, main, script }: Record<"title" | "stylesheet" | "main" | "script", string>,
): string {
  return `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${title} · ${COURSE}</title>
<link rel="icon" href="data:image/svg+xml,${
    encodeURIComponent(readSource("site/assets/favicon.svg"))
  }">
<script>${RESTORE_THEME}</script>
<style>${STYLES.map((name) => readSource(`site/styles/${name}.css`)).join("")}</style>
<link rel="stylesheet" ${stylesheet}>
</head>
<body>
<main class="not-found">
${main}
</main>
<script>${script}</script>
</body>
</html>
`;
}

function chapterLink({ number, path, title }: Entry): string {
  return `<li value="${number}"><a data-path="${escapeHtml(path)}">${escapeHtml(title)}</a></li>`;
}
