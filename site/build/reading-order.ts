// The order and groups of the pages, for the contents, previous and next, and the front page.
import type { Downloads, Entry, SiteMap } from "./site-map.ts";

const OPENING = ["before-you-start/", "foundations/", "the-host/"];
const PORTING = [
  "hlsl-to-wgsl/",
  "direct3d-to-webgpu/",
  "compiling-shaders/",
  "directxmath-to-gl-matrix/",
  "porting-an-effect/",
  "opengl-to-webgpu/",
];
const CLOSING = ["playground/", "glossary/", "where-next/"];

/** A page that is not named above comes last, so adding one touches no other file. */
export function arrange(chapters: Entry[], pages: Entry[], downloads: Downloads): SiteMap {
  const pick = (paths: string[]): Entry[] =>
    paths.flatMap((path) => pages.filter((page) => page.path === path));
  const named = [...OPENING, ...PORTING, ...CLOSING];
  const others = pages.filter(({ path }) => !named.includes(path));
  return {
    opening: pick(OPENING),
    chapters,
    porting: pick(PORTING),
    reference: [...pick(CLOSING), ...others],
    downloads,
  };
}

/** The groups that have pages, each with its heading, in the order that they are read. */
export function groupsOf(site: SiteMap): [heading: string, entries: Entry[]][] {
  return Object.entries({
    "Start here": site.opening,
    "Chapters": site.chapters.flatMap((first) => first.second ? [first, first.second] : first),
    "Porting guide": site.porting,
    "Reference": site.reference,
  }).filter(([, entries]) => entries.length > 0);
}

export function readingOrder(site: SiteMap): Entry[] {
  return groupsOf(site).flatMap(([, entries]) => entries);
}

/** A link to `url`, which starts at `root`. Plain text, in a site that lacks the page. */
export function linkTo(site: SiteMap, url: string, text: string, root: string = ""): string {
  const exists = readingOrder(site).some(({ path }) => path === url.split("#")[0]);
  return exists ? `<a href="${root}${url}">${text}</a>` : text;
}
