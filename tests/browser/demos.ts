// What a test can do with a demo's figure.
import { ok } from "node:assert";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { parseSettings } from "../../shared/chapter/params.ts";
import type { View } from "../../shared/chapter/player.ts";
import { findChapter, loadChapter } from "../../shared/course/catalog.ts";
import { encodePng } from "../../shared/course/png.ts";
import type { Picture } from "../../shared/gpu/readback.ts";
import { differingShare } from "../../shared/testing/pixels.ts";
import { readPng } from "../../shared/testing/png.ts";
import { OUT } from "./built-site.ts";
import { installGpuSpy } from "./gpu-spy.ts";
import type { Tab } from "./harness.ts";

const PINNED = "being-photographed";

/** Adds a style sheet to every page that is opened from now on, in any tab of the test. */
async function addStyle(page: Page, css: string): Promise<void> {
  await page.context().addInitScript((css) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    document.adoptedStyleSheets.push(sheet);
  }, css);
}

/** Hides the rest of a lesson, which is slow to lay out and paint, and leaves room to scroll. */
export function showOnly(page: Page, selector: string): Promise<void> {
  const css = `
    .prose > :not(h1, ${selector}, :has(h1, ${selector})) { display: none !important }
    body .prose { padding-bottom: 4000px }`;
  return addStyle(page, css);
}

/** Opens a lesson with its first demo alone, so that every frame counted is that demo's. */
export async function openLesson(
  { page, visit }: Tab,
  chapter: string,
  [width, height]: [number, number],
  dataset: Record<string, string> = {},
): Promise<Locator> {
  await showOnly(page, ".demo");
  await sizeDemos(page, width, height);
  await page.addInitScript(installGpuSpy);
  await page.addInitScript((dataset) => {
    document.addEventListener("readystatechange", () => {
      const [first, ...others] = document.querySelectorAll<HTMLElement>("figure.demo");
      Object.assign(first.dataset, dataset);
      others.forEach((figure) => figure.remove());
    }, { once: true });
  }, dataset);
  await visit(`${findChapter(chapter)}/`);
  return page.locator("figure.demo");
}

/** Scrolls to a demo and waits for its final picture. If it fails, throws what it tells the reader. */
export async function settle(figure: Locator): Promise<void> {
  await figure.locator(".demo-view").scrollIntoViewIfNeeded();
  const ends = '[data-state="settled"], [data-state="failed"], [data-state="unsupported"]';
  const state = await figure.and(figure.page().locator(ends)).getAttribute("data-state");
  // It may have begun another frame between being found and being read.
  if (state === "drawing" || state === "waiting") return await settle(figure);
  if (state !== "settled") throw new Error(await figure.locator(".demo-notice").innerText());
}

/** The labels of all the buffers and textures of a page that `openLesson` opened. */
export async function alive(figure: Locator): Promise<string[]> {
  await settle(figure);
  return await figure.page().evaluate(
    "spy.rest().then(() => [...spy.alive].map((a) => a.label).sort())",
  );
}

/** The heights of the demos' panels that differ from the room which was kept for them. */
export function resizedPanels(page: Page): Promise<unknown[]> {
  return page.locator(".demo-panel").evaluateAll((panels) =>
    panels.flatMap((panel) => {
      const [children, filled] = [[...panel.children], panel.getBoundingClientRect().height];
      panel.replaceChildren();
      const empty = panel.getBoundingClientRect().height;
      panel.replaceChildren(...children);
      return Math.round(filled) === Math.round(empty) ? [] : { filled, empty };
    })
  );
}

/** Scrolls until a demo's tools are at the top of the window, and its picture is out of sight. */
export async function scrollPictureOff(figure: Locator): Promise<void> {
  await figure.evaluate((figure) =>
    new Promise<void>((resolve) => {
      new IntersectionObserver((entries) => entries.at(-1)!.isIntersecting || resolve())
        .observe(figure.querySelector(".demo-canvas")!);
      const { top } = figure.querySelector(".demo-tool-panels")!.getBoundingClientRect();
      scrollBy({ top, behavior: "instant" });
    })
  );
}

/** Gives every demo's picture an exact size, from the next page that is opened. */
export async function sizeDemos(page: Page, width: number, height: number): Promise<void> {
  const css = `
    .demo .demo-view { width: ${width}px; height: ${height}px; border-radius: 0 }
    .demo .demo-hint { display: none }`;
  await addStyle(page, css);
}

/** Drags a finger from one point by `dx` and `dy`, in pixels. */
export async function swipe(page: Page, from: { x: number; y: number }, dx: number, dy: number) {
  const session = await page.context().newCDPSession(page);
  for (let i = 0; i <= 5; i++) {
    const touchPoints = [{ x: from.x + i * dx / 5, y: from.y + i * dy / 5 }];
    const type = i ? "touchMove" : "touchStart";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** What the reader sees of a demo once it has settled: a screenshot, not a readback. */
export async function photograph(figure: Locator): Promise<Picture> {
  await settle(figure);
  // In the flow of the text it would straddle pixels, and might lie under the page's header.
  const style = `#${PINNED} { position: fixed !important; inset: 0 auto auto 0; z-index: 1000 }`;
  const view = figure.locator(".demo-view");
  const size = (await view.boundingBox())!;
  await view.evaluate((element, id) => element.id = id, PINNED);
  const clip = { x: 0, y: 0, width: Math.round(size.width), height: Math.round(size.height) };
  const picture = await readPng(await figure.page().screenshot({ style, clip }));
  await view.evaluate((element) => element.removeAttribute("id"));
  ok(picture.data.some((byte) => byte < 255), "The picture is blank; see `withoutDemoPictures`.");
  return picture;
}

/** Both must come from one driver. They are kept in out/browser/, to be looked at. */
export function assertAgrees(name: string, seen: Picture, inDeno: Picture): void {
  Deno.writeFileSync(join(OUT, `${name}.png`), encodePng(seen));
  Deno.writeFileSync(join(OUT, `${name}-deno.png`), encodePng(inDeno));
  const share = differingShare(seen, inDeno, 4);
  ok(share < 0.001, `${share} of the pixels differ; see ${join(OUT, name)}.png`);
}

/** The settings and the time that a demo's figure names in its `dataset`. */
export async function viewOf(id: string, { set = "", time }: DOMStringMap): Promise<View> {
  const { params } = (await loadChapter(id)).chapter;
  return { params: parseSettings(params, set.split(" ").filter(Boolean)), time: Number(time) };
}
