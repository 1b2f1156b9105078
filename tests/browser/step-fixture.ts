// A lesson of two pages and three steps, served beside the built site at `fixture/`.
import { Buffer } from "node:buffer";
import mime from "mime";
import type { Page } from "playwright-core";
import { loadChapter } from "../../shared/course/catalog.ts";
import { bundleSteps, stopBundler } from "../../site/build/bundle.ts";
import { Links } from "../../site/build/links.ts";
import { renderPage } from "../../site/build/page.ts";
import { renderPages } from "../../site/build/pages.ts";
import type { SiteFiles } from "../../site/build/publish.ts";
import { arrange } from "../../site/build/reading-order.ts";
import { Stills } from "../../site/build/stills.ts";
import { CHAPTERS } from "./built-site.ts";

export const FIXTURE = "tests/from-scratch/fixture";

let building: Promise<SiteFiles> | undefined;

async function build(): Promise<SiteFiles> {
  const loaded = await loadChapter(CHAPTERS[0]);
  const links = new Links([{ file: `${FIXTURE}/lesson.md`, path: "fixture/", loaded }]);
  const stills = new Stills();
  const requestStep = stills.requestStep.bind(stills);
  const pages = renderPages(links, { request: () => "", requestStep });
  const steps = await bundleSteps(stills.programs);
  const files = new Map([
    ...steps,
    ...await stills.render().finally(stopBundler),
    ...links.attachments,
  ]);
  const none = { path: "", name: "", bytes: 0 };
  const site = arrange([pages.get("fixture/")!.entry], [], { course: none, library: none });
  for (const [path, page] of pages) files.set(path, stills.fillReports(renderPage(page, site)));
  return files;
}

export async function serveFixture(page: Page): Promise<void> {
  const files = [...await (building ??= build())];
  const find = ({ pathname }: URL) => files.find(([path]) => pathname.endsWith(`/${path}`));
  await page.route((url) => Boolean(find(url)), (route) => {
    const [path, contents] = find(new URL(route.request().url()))!;
    const contentType = mime.getType(path) ?? "text/html";
    return route.fulfill({ contentType, body: Buffer.from(contents) });
  });
}
