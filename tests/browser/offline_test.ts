// The service worker, against servers that stop, and whose site is replaced.
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { join } from "node:path";
import { findExercise, loadExercise } from "../../shared/course/exercises.ts";
import { answerFromFolder, listen } from "../../site/serve/folder.ts";
import { eventually } from "../commands/running.ts";
import { builtSite, lessonPagesWith } from "./built-site.ts";
import { showOnly } from "./demos.ts";
import { allowOrigin, browserTest, removeWebGpu } from "./harness.ts";
import { check, openEditor, type } from "./workbook.ts";

const LESSON = "03-normal-drawing";
const WORKERS = { serviceWorkers: "allow" };

/** A server whose `answer` can be changed. Like GitHub Pages, it lets browsers cache its files. */
async function startServer(base) {
  const folder = await builtSite();
  const site = async (request, under = base) => {
    const response = await answerFromFolder(folder, under, request);
    response.headers.set("cache-control", "max-age=600");
    return response;
  };
  const host = { site, answer: site, asked: [] };
  const server = listen(0, (request) => {
    host.asked.push(new URL(request.url).pathname);
    return host.answer(request);
  });
  allowOrigin(server.url);
  let closing;
  const stop = () => closing ??= server.close();
  return Object.assign(host, {
    url: new URL(base, server.url).href,
    stop,
    [Symbol.asyncDispose]: stop,
  });
}

async function openAndKeep(page, url) {
  await page.goto(url);
  await page.getByText("works offline").waitFor({ state: "attached" });
}

const cacheNames = (page) => page.evaluate(() => caches.keys());

browserTest("a lesson opened once works with the server stopped", async ({ page, problems }) => {
  await using server = await startServer("/some/course/");
  const loaded = await loadExercise(findExercise("3.5"));
  await showOnly(page, ".workbook");
  await openAndKeep(page, `${server.url}${LESSON}/`);
  deepEqual(server.asked.filter((path) => /downloads|04-billboards/.test(path)), []);
  await server.stop();

  page.on("requestfailed", (request) => problems.push(`Failed: ${request.url()}`));
  const [exercises] = await lessonPagesWith(LESSON, "workbook");
  for (const path of [`${LESSON}/`, exercises]) {
    await page.goto(server.url + path);
    await page.evaluate(async () => {
      const urls = [...document.querySelectorAll("img, [data-script], [data-files]")]
        .flatMap(({ src, dataset }) => src ?? dataset.script ?? [dataset.files, dataset.worker]);
      await Promise.all([
        ...urls.map(async (url) => (await fetch(url)).blob()),
        ...[...document.fonts].map((font) => font.load().catch(() => {})),
      ]);
    });
  }
  const section = await openEditor(page, loaded);
  await type(section, loaded.solution);
  equal((await check(section)).kind, "passed");

  await page.getByRole("button", { name: "Search" }).click();
  await page.locator("dialog[open] input").fill("stencil");
  await page.locator('dialog[open] a[href*="07-planar-shadows"]').first().waitFor();
  deepEqual(problems, []);

  await page.goto(`${server.url}07-planar-shadows/`);
  match(await page.locator("h1").innerText(), /not saved yet/);
  await eventually(async () => {
    const links = await page.locator("nav a").evaluateAll((all) => all.map(({ href }) => href));
    deepEqual(links, [`${server.url}${LESSON}/`, `${server.url}${LESSON}/2/`]);
  });
  deepEqual(problems.splice(0).filter((problem) => !problem.includes("503")), []);
}, WORKERS);

/** The site as a later build has it: another version, in which every chunk has a new name. */
async function laterBuild(server) {
  const manifest = JSON.parse(Deno.readTextFileSync(join(await builtSite(), "offline.json")));
  const change = (text) =>
    text.replaceAll(manifest.version, "later").replace(/shared-(?=[A-Z\d]{8}\.js)/g, "renamed-");
  for (const path of Object.keys(manifest.imports)) {
    const text = change(Deno.readTextFileSync(join(await builtSite(), path)));
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
    manifest.hashes[path] = `sha256-${new Uint8Array(digest).toBase64()}`;
  }
  return async ({ url }) => {
    if (url.includes("/shared-")) return new Response(null, { status: 404 });
    if (url.endsWith("/offline.json")) return new Response(change(JSON.stringify(manifest)));
    const response = await server.site(new Request(url.replace("/renamed-", "/shared-")));
    const isText = /(\/|\.html|\.js)$/.test(url);
    return isText ? new Response(change(await response.text()), response) : response;
  };
}

browserTest("a new version keeps the answer, and an old tab goes on", async ({ page }) => {
  await using server = await startServer("/");
  const loaded = await loadExercise(findExercise("3.1"));
  const lesson = server.url + (await lessonPagesWith(LESSON, "workbook"))[0];
  const versionOf = (tab) => tab.locator("meta[name$=version]").getAttribute("content");
  const old = await page.context().newPage();
  for (const tab of [page, old]) await showOnly(tab, ".workbook");
  await openAndKeep(old, lesson);

  server.answer = await laterBuild(server);
  server.asked.length = 0;
  await openAndKeep(page, `${server.url}glossary/`);
  equal(await versionOf(page), "later");

  const section = await openEditor(old, loaded);
  await type(section, `${loaded.solution}// Mine.`);
  equal((await check(section)).kind, "passed");
  equal((await cacheNames(page)).length, 2);
  await old.close();

  await eventually(async () => {
    await page.evaluate(() => dispatchEvent(new Event("online")));
    deepEqual(await cacheNames(page), [`missing-stages ${server.url} later`]);
  });
  deepEqual(server.asked.filter((path) => /\/stills\/|\/shared-/.test(path)), []);
  await server.stop();
  await page.goto(lesson);
  equal(await versionOf(page), "later");
  await openEditor(page, loaded);
  await page.keyboard.press("ControlOrMeta+End");
  await page.locator(".cm-content", { hasText: "// Mine." }).waitFor();
}, WORKERS);

browserTest("it shares an origin, and leaves when the site does", async ({ page, problems }) => {
  await using server = await startServer("/");
  const student = `${server.url}student/`;
  const scopes = () =>
    page.evaluate(async () =>
      (await navigator.serviceWorker.getRegistrations()).map(({ scope }) => scope)
    );
  await page.addInitScript(removeWebGpu);
  const beside = (other) => (request) =>
    request.url.startsWith(student) ? server.site(request, "/student/") : other(request);
  server.answer = beside(server.site);
  for (const root of [server.url, student]) await openAndKeep(page, `${root}glossary/`);
  equal((await cacheNames(page)).length, 2);

  server.answer = beside(() => new Response("Another project"));
  await page.goto(`${server.url}glossary/`);
  equal(
    await page.evaluate(async () => (await fetch("../assets/page.js", { cache: "reload" })).text()),
    "Another project",
  );
  await eventually(async () => {
    deepEqual(await scopes(), [student]);
    deepEqual((await cacheNames(page)).map((name) => name.split(" ")[1]), [student]);
  });

  server.answer = () => new Response("Down", { status: 502 });
  await page.goto(`${student}glossary/`);
  match(await page.locator("h1").innerText(), /Glossary/);
  deepEqual(problems, []);
}, WORKERS);

browserTest("with Save-Data, nothing is kept", async ({ page, visit }) => {
  await page.addInitScript(() => {
    Object.defineProperty(NetworkInformation.prototype, "saveData", { value: true });
    navigator.serviceWorker.register = () => globalThis.registered = true;
  });
  await visit("glossary/");
  await page.evaluate(() =>
    new Promise((resolve) => requestIdleCallback(() => requestIdleCallback(resolve)))
  );
  ok(!await page.evaluate("globalThis.registered"));
});
