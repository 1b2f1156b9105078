// Each lesson, read to its end: its pictures, the script that it loads, and jumps of the page.
import { deepStrictEqual, match, ok, throws } from "node:assert";
import { gzipSync } from "node:zlib";
import { formatStats } from "../../shared/chapter/stats.ts";
import { loadChapter } from "../../shared/course/catalog.ts";
import { LONG } from "../../shared/testing/long.ts";
import { openChapter } from "../../shared/testing/shoot.ts";
import { WORKER_FILE } from "../../site/client/offline/manifest.ts";
import { unlessLacking } from "../commands/needs.ts";
import { CHAPTERS, lessonPages } from "./built-site.ts";
import { assertAgrees, photograph, settle, sizeDemos, viewOf } from "./demos.ts";
import { installGpuSpy } from "./gpu-spy.ts";
import { browserTest, removeWebGpu, skipDrawing } from "./harness.ts";
import { NO_SWIFTSHADER, useChromiumsDriver } from "./same-driver.ts";

const SIZE = LONG ? [501, 333] : [251, 167];
const MOST_SCRIPT_BYTES = 100_000;

/** Runs in the page, and gives it a way to say where its demos and headings lie. */
function installMeasure() {
  globalThis.measure = () =>
    [...document.querySelectorAll("figure.demo, main h2")].map((block) => {
      const { top, height } = block.getBoundingClientRect();
      return `${block.id || block.dataset.set}: ${Math.round(top + scrollY)}+${Math.round(height)}`;
    });
}

/** Opens a lesson with its scripts held back, and gives its layout at that moment. */
async function layoutBeforeScripts({ page, visit }, path) {
  const { promise: released, resolve: release } = Promise.withResolvers();
  await page.route("**/*.js", (route) => released.then(() => route.fallback()));
  await page.addInitScript(installMeasure);
  await page.addInitScript(installGpuSpy);
  const visited = visit(path);
  await page.waitForFunction(
    `document.querySelector("footer") && document.readyState != "loading"`,
  );
  // The promise `document.fonts.ready` would wait for the scripts.
  await page.waitForFunction(() =>
    [...document.querySelectorAll("link[rel=stylesheet]")].every(({ sheet }) => sheet) &&
    document.body.offsetHeight && [...document.fonts].every(({ status }) => status !== "loading")
  );
  const layout = await page.evaluate("measure()");
  release();
  await visited;
  return layout;
}

/** Brings into view all else that loads late, and waits for what it fetches. */
async function readRest(page, scripts = []) {
  await page.evaluate(async () => {
    for (const block of document.querySelectorAll("figure.interactive, .step, .workbook, footer")) {
      block.scrollIntoView({ behavior: "instant", block: "start" });
      await globalThis.spy.rest();
    }
  });
  const late = "figure.interactive:not([data-state=live]), .step-result:not([data-state])";
  await page.locator(late).first().waitFor({ state: "detached" });
  // A script that has just arrived may ask for another.
  for (let seen = 0; seen < scripts.length; await page.evaluate("spy.rest()")) {
    seen = (await Promise.all(scripts)).length;
  }
}

/** Allows motion, under which a step starts its worker as it comes into view. It draws nothing. */
async function startStep(page) {
  const step = page.locator(".step-result").first();
  if (await step.count() === 0) return;
  await page.evaluate(() => void (Worker.prototype.postMessage = () => {}));
  await step.evaluate((figure) => figure.scrollIntoView({ behavior: "instant", block: "start" }));
  const started = page.waitForEvent("worker");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await started;
  await page.emulateMedia({ reducedMotion: "reduce" });
}

for (const path of CHAPTERS.flatMap(lessonPages)) {
  const [id] = path.split("/");
  browserTest(`${path}, read to its end on a phone`, async (tab, t) => {
    const { page } = tab;
    const scripts = [];
    const urls = new Set();
    page.on("worker", (worker) => urls.add(worker.url()));
    page.on("request", (request) => {
      const isCode = /(\.m?js|\/files\.json)$/.test(request.url());
      if (request.resourceType() !== "script" && !isCode) return;
      urls.add(request.url());
      scripts.push(request.response().then((response) => response?.finished()));
    });
    // A lesson's demos are all one program, so a short run draws only the one that opens it.
    const draws = LONG || path === `${id}/`;
    if (!draws) await page.addInitScript(skipDrawing);
    await sizeDemos(page, ...SIZE);
    const before = await layoutBeforeScripts(tab, path);

    const demos = [];
    const figures = await page.locator("figure.demo").all();
    for (const figure of LONG ? figures : figures.slice(0, draws ? 1 : 0)) {
      const view = await viewOf(id, await figure.evaluate(({ dataset }) => ({ ...dataset })));
      const seen = await photograph(figure);
      await figure.locator(".demo-stats dd").first().waitFor();
      const stats = await figure.locator(".demo-stats :is(dt, dd)").allTextContents();
      demos.push({ view: { ...view, size: SIZE }, seen, stats });
    }
    if (!LONG) await page.evaluate(skipDrawing);
    for (const figure of figures.filter((_, i) => i === 0 || i === figures.length - 1)) {
      await settle(figure);
      await figure.locator(".demo-stats dd").first().waitFor();
    }
    await readRest(page, scripts);

    await t.step("nothing has moved", async () => {
      ok((demos.length > 0 || path !== `${id}/`) && before.length > 3);
      deepStrictEqual(await page.evaluate("measure()"), before);
    });

    await t.step("it has its instructions, and no notice", async () => {
      deepStrictEqual(
        await page.getByRole("note").or(page.locator("figcaption > .live-only:not(:visible)"))
          .count(),
        0,
      );
    });

    await startStep(page);
    // Tests block the service worker, but a reader loads it.
    urls.add(new URL(WORKER_FILE, page.url().slice(0, -path.length)).href);
    // Those of any other programs on the page.
    const workers = await page.locator("[data-worker]")
      .evaluateAll((steps) => steps.map(({ dataset }) => new URL(dataset.worker, location).href));
    for (const url of workers) urls.add(url);
    const loaded = await Promise.all([...urls].map(async (url) => (await fetch(url)).bytes()));
    const inline = await page.locator("script:not([src])").allTextContents();
    const bytes = [...loaded, ...inline].reduce((sum, js) => sum + gzipSync(js).length, 0);
    await t.step(`its ${bytes} bytes of gzipped script are under 100 KB`, () => {
      ok(scripts.length > 0 && bytes < MOST_SCRIPT_BYTES);
    });

    if (!draws) return;
    const missing = !await useChromiumsDriver() && NO_SWIFTSHADER;
    await t.step({
      ...unlessLacking(
        "the demos agree with Deno, and would not with the camera 0.5° off",
        missing,
      ),
      async fn() {
        ok(!missing, missing);
        const shoot = await openChapter(id);
        for (const [index, { view, seen, stats }] of demos.entries()) {
          const expected = await shoot(view);
          assertAgrees(`${path.replaceAll("/", "-")}${index + 1}`, seen, expected.picture);
          deepStrictEqual(stats, formatStats(expected.stats).flat());
        }
        if (demos.length === 0) return;
        const [{ seen, view }] = demos;
        const { yaw } = (await loadChapter(id)).chapter.orbit(view.params);
        const { picture } = await shoot({ ...view, orbit: { yaw: yaw + 0.5 } });
        throws(() => assertAgrees("camera-off", seen, picture), /pixels differ/);
      },
    });
  }, { viewport: { width: SIZE[0] < 360 ? 360 : 640, height: 400 } });
}

for (const width of [360, 1440]) {
  browserTest(`nothing moves at ${width} px, with the demos at their own size`, async (tab) => {
    const { page } = tab;
    // The layout needs no pixels.
    if (!LONG) await page.addInitScript(skipDrawing);
    const before = await layoutBeforeScripts(tab, `${CHAPTERS[0]}/`);
    const figures = await page.locator("figure.demo").all();
    for (const figure of LONG ? figures : figures.slice(0, 1)) {
      await settle(figure);
      await figure.locator(".demo-stats dd").first().waitFor();
    }
    await readRest(page);
    deepStrictEqual(await page.evaluate("measure()"), before);
  }, { viewport: { width, height: 400 } });
}

browserTest("the front page loads cleanly, and the harness would notice if not", async (tab) => {
  await tab.visit("");
  deepStrictEqual(tab.problems, []);

  // The same server under another name is another host, and the request is stopped in the browser.
  await tab.page.evaluate(async () => {
    console.error("on purpose");
    await fetch("missing.png");
    await fetch(location.href.replace("127.0.0.1", "localhost")).catch(() => {});
  });
  const noticed = tab.problems.splice(0).join("\n");
  match(noticed, /Console: on purpose/);
  match(noticed, /404: .*missing\.png/);
  match(noticed, /Another host: http:\/\/localhost/);
  tab.page.removeAllListeners("console");
});

const WITHOUT_WEBGPU = {
  "This browser has no WebGPU": removeWebGpu,
  "WebGPU found no graphics adapter": () =>
    navigator.gpu.requestAdapter = () => Promise.resolve(null),
  // What a browser does for plain HTTP from another host.
  "WebGPU needs HTTPS or localhost": () => {
    Object.defineProperty(globalThis, "isSecureContext", { value: false });
    delete Navigator.prototype.gpu;
  },
};

/** As Firefox 140 does. */
const refuseAdapter = () => navigator.gpu.requestAdapter = () => Promise.reject(new Error("No."));
const CASES = [
  ...Object.entries(WITHOUT_WEBGPU),
  ["WebGPU found no graphics adapter", refuseAdapter, ", when refused"],
];

for (const [cause, takeAway, how = ""] of CASES) {
  browserTest(`stills, and one notice: "${cause}"${how}`, async ({ page, visit }) => {
    await page.addInitScript(takeAway);
    await visit(`${CHAPTERS[0]}/`);
    const [demo, step] = [".demo", ".step-result"].map((kind) => page.locator(kind).first());
    for (const figure of [demo, step]) {
      await figure.scrollIntoViewIfNeeded();
      await figure.and(page.locator("[data-state=unsupported]")).waitFor();
      await figure.locator(".demo-still").evaluate((image) => image.decode());
      ok(await figure.locator(".demo-still").isVisible());
    }
    const notice = await page.getByRole("note").innerText();
    ok(notice.startsWith(cause), notice);
    deepStrictEqual(Object.keys(WITHOUT_WEBGPU).filter((any) => notice.includes(any)), [cause]);

    const live = page.locator(":is(.demo, .step-result) :is(canvas, button, input, [role=status])");
    deepStrictEqual(await live.filter({ visible: true }).count(), 0);
    const instructions = page.locator(".live-only:visible");
    const ofFigures = await page.locator(".interactive .live-only").allInnerTexts();
    deepStrictEqual(await instructions.allInnerTexts(), ofFigures);
    await page.emulateMedia({ media: "print" });
    deepStrictEqual(await instructions.or(page.getByRole("note")).count(), 0);
  });
}
