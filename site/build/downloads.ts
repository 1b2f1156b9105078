// The course's zip and the library's tarball: where they lie in the site, and the links to them.
import { parse } from "node-html-parser";
import config from "../../deno.json" with { type: "json" };
import { escapeHtml } from "./html.ts";
import type { Download, Downloads, Page } from "./site-map.ts";

export const DOWNLOADS_FOLDER = "downloads/";

/** In a checkout, a link with this title leads to the manual. In the site it gives the file. */
const MARKED_LINK = /<a href="[^"]*" title="Download the (course|library)">(.*?)<\/a>/gs;
const TASKS = Object.keys(config.tasks).join("|");
const COMMAND = new RegExp(`(deno task|\\./course) (${TASKS})\\b|deno run .*\\bsite/`);

export function describeDownload({ name, bytes }: { name: string; bytes: Uint8Array }): Download {
  return { path: DOWNLOADS_FOLDER + name, name, bytes: bytes.length };
}

/** "zip, 4.2 MB" */
function kindAndSize({ name, bytes }: Download): string {
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return `${name.split(".").at(-1)},\u00a0${size.replace(" ", "\u00a0")}`;
}

/** `text` is HTML. */
export function downloadLink(download: Download, root: string, text: string): string {
  const href = escapeHtml(root + download.path);
  return `<a href="${href}" download>${text}</a> (${kindAndSize(download)})`;
}

/** The page's body with its marked links leading to the files. */
export function linkDownloads({ body, root }: Page, downloads: Downloads): string {
  return body.replace(
    MARKED_LINK,
    (_, which: keyof Downloads, text: string) => downloadLink(downloads[which], root, text),
  );
}

/** The page's body with the course offered after its first command, unless it was by then. */
export function offerCourse({ body, root }: Page, { course }: Downloads, setUp?: string): string {
  const blocks = parse(body, { blockTextElements: {} }).children;
  const first = blocks.findIndex((block) => COMMAND.test(block.text));
  // A paragraph that ends in a colon keeps what it introduces.
  const end = blocks.find((block, i) => i >= first && !block.text.trim().endsWith(":"))?.range[1];
  if (first < 0 || !end || body.slice(0, end).includes(course.path)) return body;
  const steps = setUp ? `, then <a href="${escapeHtml(root + setUp)}">set it up</a>` : "";
  const offer = `<p class="course-offer">Commands run in your own copy.
${downloadLink(course, root, "Download the course")}${steps}.</p>`;
  return `${body.slice(0, end)}\n${offer}${body.slice(end)}`;
}
