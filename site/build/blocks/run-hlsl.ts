// The link under a geometry listing, which opens its whole file in the playground.
import { deflateSync } from "node:zlib";
import { CourseError } from "../../../shared/errors.ts";
import { spellFragment } from "../../playground/link.ts";
import { hlslSketch, readSketch, type Sketch } from "../../playground/sketch.ts";
import { kindOf, readSource } from "../course-files.ts";
import { escapeHtml } from "../html.ts";
import type { PageContext } from "../markdown/context.ts";
import { excerpt } from "../regions.ts";

/** `NAME.geom.json`, if there is one, holds the settings of `NAME.geom.hlsl` or `.wgsl`. */
export function sketchOfListing(file: string): Sketch {
  const code = `${excerpt(file, readSource(file))}\n`;
  const settings = file.replace(/(hlsl|wgsl)$/, "json");
  try {
    const chosen = kindOf(settings) === "file" ? JSON.parse(readSource(settings)) : {};
    return file.endsWith(".hlsl") ? hlslSketch(code, chosen) : readSketch({ code, ...chosen });
  } catch (error) {
    throw new CourseError(
      `${settings} holds no settings for the playground: ${(error as Error).message}`,
    );
  }
}

/** Nothing for any other kind of file. */
export function runLink(file: string, { root, links }: PageContext): string {
  const language = file.match(/\.geom\.(hlsl|wgsl)$/)?.[1].toUpperCase();
  if (!language) return "";
  const sketch = sketchOfListing(file);
  const fragment = spellFragment(sketch, deflateSync(JSON.stringify(sketch)));
  const url = root + links.pageOf("site/pages/playground.md") + fragment;
  return `<a class="listing-run" href="${escapeHtml(url)}">Run this ${language}</a>`;
}
