// Makes a finished site one that can be kept: gives it a version, and lists what each page needs.
import { createHash } from "node:crypto";
import { posix } from "node:path";
import {
  type Manifest,
  MANIFEST_FILE,
  OFFLINE_PAGE,
  VERSION_META,
  WORKER_FILE,
} from "../client/offline/manifest.ts";
import { DOWNLOADS_FOLDER } from "./downloads.ts";
import { escapeHtml } from "./html.ts";
import { urlOf } from "./links.ts";
import { noticePage } from "./not-found.ts";
import type { SiteFiles } from "./publish.ts";
import { readingOrder } from "./reading-order.ts";
import type { SiteMap } from "./site-map.ts";

const PAGE = /(?<=^|\/)index\.html$/;
/** A whole attribute, string or `url()` that may be a file's name. */
const NAME = /(?<=["'`(])[\w./%-]+\.\w+(?=["'`)])/g;

/** `worker` is the service worker's script. */
export function withOffline(built: SiteFiles, site: SiteMap, worker: string): SiteFiles {
  const files: SiteFiles = new Map([...built, [OFFLINE_PAGE, offlinePage(site)]]);
  const kept = [...files].filter(([path]) => !path.startsWith(DOWNLOADS_FOLDER));
  const hashes = new Map(kept.map(([path, contents]) => [urlOf(path), sha256(contents, "base64")]));
  const version = sha256(JSON.stringify([...hashes].sort()), "hex").slice(0, 12);
  const manifest: Manifest = { version, hashes: {}, pages: {}, imports: {} };

  const isPage = (url: string): boolean => PAGE.test(url) || url === OFFLINE_PAGE;
  // Names are looked for, and not declared, so that nothing that a page loads can be forgotten.
  const namedIn = (url: string, text: string): string[] => {
    const names = [...new Set(text.match(NAME))]
      .flatMap((name) => [posix.join(posix.dirname(url), name), name]);
    return [...new Set(names)].filter((name) => hashes.has(name) && !isPage(name));
  };
  for (const [path, contents] of kept) {
    const url = urlOf(path);
    if (isPage(url)) {
      const html = textOf(contents);
      manifest.pages[url.replace(PAGE, "")] = namedIn(url, html);
      files.set(
        path,
        html.replace("<title>", `<meta name="${VERSION_META}" content="${version}">\n$&`),
      );
    } else {
      manifest.hashes[url] = `sha256-${hashes.get(url)}`;
      if (/\.(js|css)$/.test(url)) manifest.imports[url] = namedIn(url, textOf(contents));
    }
  }
  for (const { path, second } of site.chapters) {
    if (!second) continue;
    manifest.pages[urlOf(path)].push(urlOf(second.path));
    manifest.pages[urlOf(second.path)].push(urlOf(path));
  }
  // The manifest is written last, when all that it lists is in place.
  return files.set(WORKER_FILE, worker).set(MANIFEST_FILE, JSON.stringify(manifest));
}

/** Runs in the page. It is sent as text, so it may use nothing else in this file. */
async function showKeptPages(): Promise<void> {
  addEventListener("online", () => location.reload());
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    if (await caches.match(link.href)) link.closest("nav")!.hidden = false;
    else link.parentElement!.remove();
  }
}

/** The service worker shows it at any depth, with a `<base>` that leads to the root. */
function offlinePage(site: SiteMap): string {
  const links = [{ path: "./", title: "The front page" }, ...readingOrder(site)]
    .map(({ path, title }) => `<li><a href="${escapeHtml(path)}">${escapeHtml(title)}</a></li>`);
  return noticePage({
    title: "Offline",
    stylesheet: 'href="assets/site.css"',
    main: `<p class="eyebrow">Offline</p>
<h1>This page is not <em>saved</em> yet</h1>
<p>The site cannot be reached. Open a lesson once while you are online, and it works without a
connection from then on. Your answers are safe in this browser.</p>
<nav aria-label="Saved pages" hidden>
<p>These pages work now:</p>
<ul>
${links.join("\n")}
</ul>
</nav>`,
    script: `(${showKeptPages})()`,
  });
}

function textOf(contents: Uint8Array | string): string {
  return typeof contents === "string" ? contents : new TextDecoder().decode(contents);
}

function sha256(contents: Uint8Array | string, encoding: "hex" | "base64"): string {
  return createHash("sha256").update(contents).digest(encoding);
}
