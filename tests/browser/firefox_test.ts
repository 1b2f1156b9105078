// The opening demos, a step, and an exercise in each language, in Firefox. Playwright cannot drive
// the Firefox that a system installs, so Puppeteer does.
import { deepStrictEqual, ok } from "node:assert";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";
import { findExercise } from "../../shared/course/exercises.ts";
import { readFromScratch } from "../../shared/course/from-scratch.ts";
import { filesAt } from "../../shared/from-scratch/steps.ts";
import { readPng } from "../../shared/testing/png.ts";
import { openChapter } from "../../shared/testing/shoot.ts";
import { stepsScript } from "../../site/build/step-workers.ts";
import { serveFolder } from "../../site/serve/folder.ts";
import { unlessLacking } from "../commands/needs.ts";
import { FILES } from "../from-scratch/bad-calls.ts";
import { builtSite, CHAPTERS, lessonPagesWith } from "./built-site.ts";
import { assertAgrees, viewOf } from "./demos.ts";
import { TIMEOUT_MS } from "./harness.ts";
import { addStepWorker } from "./step-worker.ts";

const [WIDTH, HEIGHT] = [251, 167];
const PREFERENCES = {
  "dom.webgpu.enabled": true,
  "gfx.webgpu.ignore-blocklist": true,
  "ui.prefersReducedMotion": 1,
  // The site is at an address, so this keeps Firefox from every other host.
  "network.dns.disabled": true,
};
/** The first demo alone is drawn, in the corner of the window. */
const PINNED = `
  .demo .demo-hint, .demo:not(#first) { display: none }
  #first .demo-view {
    position: fixed; inset: 0 auto auto 0; z-index: 1000;
    width: ${WIDTH}px; height: ${HEIGHT}px; border-radius: 0;
  }`;

function findFirefox() {
  const chosen = Deno.env.get("FIREFOX");
  const onPath = Deno.env.get("PATH").split(delimiter)
    .flatMap((folder) =>
      ["firefox-esr", "firefox", "firefox.exe"].map((name) => join(folder, name))
    );
  const onMac = "/Applications/Firefox.app/Contents/MacOS/firefox";
  return (chosen ? [chosen] : [...onPath, onMac]).find((path) => existsSync(path));
}

function versionOf(firefox) {
  return Number(execFileSync(firefox, ["--version"], { encoding: "utf8" }).match(/\d+/)?.[0]);
}

/** Runs in the page, before its own scripts. */
function pinFirstDemo(css) {
  document.addEventListener("readystatechange", () => {
    document.querySelector("figure.demo")?.setAttribute("id", "first");
    document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
  }, { once: true });
}

async function assertDraws(page, id) {
  const figure = await page.waitForSelector(
    "#first:is([data-state=settled], [data-state=failed], [data-state=unsupported])",
  );
  deepStrictEqual(await figure.$eval(".demo-notice", (notice) => notice.textContent), "");
  const view = await viewOf(id, await figure.evaluate(({ dataset }) => ({ ...dataset })));
  const clip = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
  const seen = await readPng(await page.screenshot({ clip }));
  const { picture } = await (await openChapter(id))({ ...view, size: [WIDTH, HEIGHT] });
  assertAgrees(`${id}-firefox`, seen, picture);
}

async function assertGrades(page, { id, solution }) {
  const inExercise = (selector) => page.waitForSelector(`.exercise[data-id="${id}"] ${selector}`);
  const assertVerdict = async (wanted) => {
    const verdict = await inExercise('[aria-busy="false"] .verdict');
    const [kind, text] = await verdict.evaluate((v) => [v.dataset.kind, v.textContent]);
    deepStrictEqual(kind, wanted, text);
  };
  await (await inExercise(".exercise-start button")).evaluate((button) => button.click());
  await assertVerdict("failing");
  await (await inExercise(".cm-content")).evaluate((editor, code) => {
    const modifier = navigator.platform.startsWith("Mac") ? "metaKey" : "ctrlKey";
    editor.dispatchEvent(new KeyboardEvent("keydown", { key: "a", [modifier]: true }));
    const paste = new ClipboardEvent("paste", { dataType: "text/plain", data: code });
    editor.dispatchEvent(paste);
  }, solution);
  await assertVerdict("passed");
}

const executablePath = findFirefox();
const missing = executablePath
  ? versionOf(executablePath) < 141 && "Firefox has no WebGPU before version 141: update it."
  : "No Firefox was found: install it, or set FIREFOX to its path.";

Deno.test(unlessLacking("in Firefox", missing), async (t) => {
  ok(!missing, missing);
  const site = await builtSite();
  await using browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox: PREFERENCES,
    defaultViewport: { width: 480, height: 300 },
    timeout: TIMEOUT_MS,
  });
  const server = serveFolder(site, { base: "/" });
  try {
    const [page] = await browser.pages();
    page.setDefaultTimeout(TIMEOUT_MS);
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    await page.evaluateOnNewDocument(pinFirstDemo, PINNED);

    const exercises = ["1.1", "7.2"].map((id) => findExercise(id));
    for (const id of CHAPTERS) {
      await page.goto(new URL(`${id}/`, server.url).href);
      await t.step(`${id}: the opening demo agrees with Deno`, () => assertDraws(page, id));
      for (const entry of exercises.filter(({ chapterId }) => chapterId === id)) {
        const [path] = await lessonPagesWith(id, "workbook");
        if (path !== `${id}/`) await page.goto(new URL(path, server.url).href);
        await t.step(
          `${entry.id}: the starter fails, and the solution passes`,
          () => assertGrades(page, entry),
        );
      }
    }
    await t.step("a step's two workers draw frame after frame", async () => {
      await page.goto(new URL("glossary/", server.url).href);
      const draw = await addStepWorker(page);
      const { message, data } = await draw(FILES, [1, 1], 2);
      deepStrictEqual(data, Uint8Array.of(255, 0, 0, 255), message);
      const scene = readFromScratch("site/pages/foundations/scene");
      const edited = await draw(filesAt(scene, 1), [16, 10], 2);
      deepStrictEqual(edited.message, undefined);
      deepStrictEqual(await draw(1, [16, 10], 2, stepsScript(scene)), edited);
    });
    deepStrictEqual(problems, []);
  } finally {
    await server.close();
  }
});
