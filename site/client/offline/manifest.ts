// What the build tells the service worker. Every path is a URL from the root of the site.

export const WORKER_FILE = "service-worker.js";
export const MANIFEST_FILE = "offline.json";
/** Shown in place of a page that was never opened. */
export const OFFLINE_PAGE = "offline.html";

/** The name of the `<meta>` that gives a page's version. Only a page with one is kept. */
export const VERSION_META = "missing-stages-version";
export const VERSION_TAG = new RegExp(`<meta name="${VERSION_META}" content="(\\w+)">`);

export interface Manifest {
  /** A hash of the whole site. */
  version: string;
  /** The hash of each file but the pages, as `fetch` takes it for `integrity`. */
  hashes: Record<string, string>;
  /** Every page, with what it names. A lesson's page names its other page. */
  pages: Record<string, string[]>;
  /** What each script and style sheet names. */
  imports: Record<string, string[]>;
}

/** The page and all that it may ever load. */
export function neededBy(page: string, { pages, imports }: Manifest): string[] {
  const all = new Set([page]);
  for (const path of all) for (const next of pages[path] ?? imports[path] ?? []) all.add(next);
  return [...all];
}
