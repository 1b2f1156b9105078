// What a reader uses on every page: search, tabs, copy, theme, links and print.
import { deepStrictEqual, equal, match, ok } from "node:assert/strict";
import { parse } from "node-html-parser";
import { fromFragment } from "../../site/playground/link.ts";
import { CHAPTERS, lessonPages, sitePages } from "./built-site.ts";
import { faultsInDrawings } from "./drawings.ts";
import { browserTest, removeWebGpu, withoutDemoPictures } from "./harness.ts";

withoutDemoPictures();

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const GUIDE = "hlsl-to-wgsl/";
const PAIR = '.listings:has([data-language="hlsl"]):has([data-language="wgsl"])';

const shownLanguages = (page) =>
  page.locator(PAIR).first().locator(".listing:visible")
    .evaluateAll((listings) => listings.map(({ dataset }) => dataset.language));
const cutOff = (page) =>
  page.locator("html, .table, .formula").evaluateAll((all) =>
    all.filter((box) => box.scrollWidth > box.clientWidth + Number(box.tagName !== "HTML"))
      .map((box) => box.textContent.slice(0, 60))
  );
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

browserTest("search", async ({ page, visit }, t) => {
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  await visit(GUIDE);
  const dialog = page.getByRole("dialog", { name: "Search" });
  const field = dialog.getByRole("searchbox");
  const results = dialog.getByRole("link");

  await t.step("loads on the slash key, and loses nothing typed meanwhile", async () => {
    ok(!requested.some((url) => url.endsWith("search.json")));
    await page.keyboard.type("/ask for a devi");
    await results.first().waitFor();
    equal(await field.inputValue(), "ask for a devi");
    equal(await results.first().locator("strong").textContent(), "Ask for a device");
    ok((await results.first().locator("mark").allTextContents()).includes("device"));
  });

  await t.step("forgives a slip, and finds names in code", async () => {
    await field.fill("glosary");
    match(await results.first().getAttribute("href"), /\/glossary\/\?/);
    await field.fill("requestAdapter");
    ok((await results.locator("mark").allTextContents()).includes("requestAdapter"));
  });

  await t.step("keeps a query as text", async () => {
    const query = '<b>zzqq</b> ( [ \\ "';
    await field.fill(query);
    equal(await dialog.getByRole("status").textContent(), `Nothing matches “${query}”.`);
    equal(await dialog.locator("b, a").count(), 0);
  });

  await t.step("works by keyboard, and leads to the section", async () => {
    await page.keyboard.press("Escape");
    ok(await dialog.isHidden());
    await page.getByRole("button", { name: "Search" }).click();
    await field.fill("ask for a device");
    await page.keyboard.press("ArrowDown");
    ok(await hasFocus(results.first()));
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    await page.waitForURL("**/some/course/before-you-start/#ask-for-a-device");
  });
});

browserTest("search says so when its index fails, and tries again", async ({ page, visit }) => {
  await page.route("**/search.json", (route) => route.fulfill({ body: "[{" }), { times: 1 });
  await visit(GUIDE);
  await page.keyboard.type("/device");
  await page.getByText("The index did not load").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("/");
  await page.getByRole("dialog").getByRole("link").first().waitFor();
});

browserTest("a result opens at its match, and Back returns to it", async ({ page, visit }, t) => {
  await page.addInitScript(removeWebGpu);
  const { promise: pressed, resolve } = Promise.withResolvers();
  await page.route("**/search.json", (route) => pressed.then(() => route.continue()));
  await visit("where-next/");
  const field = page.getByRole("searchbox");
  const shows = (text) =>
    page.waitForFunction((text) => {
      const mark = document.querySelector("mark.found");
      const { x, y, width, height } = mark?.getBoundingClientRect() ?? new DOMRect();
      return mark?.textContent === text &&
        document.elementFromPoint(x + width / 2, y + height / 2) === mark;
    }, text);

  await t.step("Enter waits for the index, and a hidden tab opens", async () => {
    await page.keyboard.type("/mat2x4f turn\n");
    resolve();
    await shows("turn");
    equal(
      await page.locator(".tab-panel:has(mark.found) .listing").getAttribute("data-language"),
      "wgsl",
    );
  });

  await t.step("late layout does not push the match away", async () => {
    await page.addStyleTag({ content: "* { overflow-anchor: none } h1 { height: 2000px }" });
    await shows("turn");
  });

  await t.step("Back opens the dialog with its query", async () => {
    await page.goBack();
    await page.locator("dialog a:focus").waitFor();
    equal(await field.inputValue(), "mat2x4f turn");
  });

  await t.step("closed details open, on a second page and from that page itself", async () => {
    // The browser jumps to the anchor once this has run, which can be after the match is shown.
    await page.route("**/assets/03-*.js", async (route) => {
      await page.locator("mark.found").first().waitFor();
      await route.continue();
    }, { times: 1 });
    await field.fill("CachedPSO");
    await page.keyboard.press("Enter");
    await page.waitForURL("**/03-normal-drawing/2/**");
    await shows("CachedPSO");
    await page.keyboard.type("/bald\n");
    await shows("bald");
    match(page.url(), /03-normal-drawing\/2\/#the-mesh-that-goes-bald$/);
    await page.goBack();
    await page.locator("dialog a:focus").waitFor();
    equal(await field.inputValue(), "bald");
    await page.keyboard.press("Escape");
    await shows("CachedPSO");
  });
}, PHONE);

browserTest("tabs, copy, theme and print", async ({ page, visit }, t) => {
  await visit(GUIDE);
  const pair = page.locator(PAIR).first();

  await t.step("a phone shows one language, chosen by touch or by key", async () => {
    deepStrictEqual(await shownLanguages(page), ["hlsl"]);
    await pair.getByRole("tab", { name: "WGSL" }).tap();
    deepStrictEqual(await shownLanguages(page), ["wgsl"]);
    await pair.getByRole("tabpanel", { name: "WGSL" }).waitFor();
    await page.keyboard.press("ArrowLeft");
    deepStrictEqual(await shownLanguages(page), ["hlsl"]);
    ok(await hasFocus(pair.getByRole("tab", { name: "HLSL", selected: true })));
  });

  await t.step("copy takes the listing that shows", async () => {
    await pair.getByRole("button", { name: "Copy" }).tap();
    await pair.getByText("Copied").waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    equal(copied, await pair.locator("pre:visible").textContent());
  });

  await t.step("the theme outlasts the page", async () => {
    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await paper();
    await page.getByRole("button", { name: "Dark theme", pressed: false }).tap();
    await page.reload();
    await page.getByRole("button", { name: "Dark theme", pressed: true }).waitFor();
    ok(await paper() !== light);
  });

  await t.step("print is light, with both languages and no controls", async () => {
    await page.emulateMedia({ media: "print" });
    deepStrictEqual(await shownLanguages(page), ["hlsl", "wgsl"]);
    equal(await page.locator("button:visible, nav:visible").count(), 0);
    equal(await page.evaluate(() => getComputedStyle(document.body).colorScheme), "light");
    await page.emulateMedia({ media: "screen" });
  });

  await t.step("a wide screen shows both, and no tabs", async () => {
    await page.setViewportSize({ width: 1440, height: 900 });
    await pair.getByRole("tabpanel").first().waitFor({ state: "detached" });
    deepStrictEqual(await shownLanguages(page), ["hlsl", "wgsl"]);
    equal(await page.getByRole("tab").count(), 0);
  });
}, { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });

browserTest("with no JavaScript, on a phone", async ({ page, visit }, t) => {
  await t.step("both languages show, and the contents open", async () => {
    await visit(GUIDE);
    deepStrictEqual(await shownLanguages(page), ["hlsl", "wgsl"]);
    equal(await page.locator("button:visible").count(), 1);
    await page.getByRole("button", { name: "Contents" }).tap();
    ok(await page.getByRole("navigation", { name: "Contents" }).isVisible());
  });

  for (const id of CHAPTERS) {
    await t.step(`${id} has its stills, fits, and has legible drawings`, async () => {
      let labels = 0;
      for (const path of lessonPages(id)) {
        await visit(path);
        const pictures = await page.locator("figure.demo, .step").count();
        ok(pictures > 0);
        equal(await page.locator(".demo-still:visible").count(), pictures);
        deepStrictEqual(await cutOff(page), []);
        deepStrictEqual(await faultsInDrawings(page), []);
        labels += await page.locator(".drawing text:visible").count();
      }
      ok(labels > 0);
    });
  }

  await t.step("no other page, table, formula or drawing is cut off", async () => {
    for (const path of await sitePages()) {
      const isCode = path.startsWith("source/") && !path.endsWith(".md/");
      if (isCode || CHAPTERS.includes(path.split("/")[0])) continue;
      await visit(path);
      deepStrictEqual(await cutOff(page), [], path);
      deepStrictEqual(await faultsInDrawings(page), [], path);
    }
  });
}, { ...PHONE, javaScriptEnabled: false });

browserTest("every link, anchor and search result leads somewhere", async ({ page, visit }) => {
  await visit("");
  const root = page.url();
  const idsByUrl = new Map();
  const sections = await (await fetch(`${root}assets/search.json`)).json();
  const links = new Set(sections.map(({ url }) => root + url));
  for (const path of await sitePages()) {
    const url = new URL(path, root).href;
    const html = parse(await (await fetch(url)).text(), { blockTextElements: { script: true } });
    idsByUrl.set(url, html.querySelectorAll("[id]").map(({ id }) => id));
    for (const { attributes: { href, src } } of html.querySelectorAll("[href], [src]")) {
      if (!URL.canParse(href ?? src)) links.add(new URL(href ?? src, url).href);
    }
  }

  const broken = [];
  for (const link of links) {
    const [url, id] = link.split("#");
    const isSketch = id && url === `${root}playground/` && await fromFragment(`#${id}`);
    const works = id
      ? isSketch || idsByUrl.get(url)?.includes(decodeURIComponent(id))
      : (await fetch(url, { method: "HEAD" })).ok;
    if (!works) broken.push(link);
  }
  ok(links.size > 100);
  deepStrictEqual(broken, []);
});

browserTest("the 404 page leads back from any depth", async ({ page, visit, problems }) => {
  await page.addInitScript(removeWebGpu);
  for (const path of ["nothing", "glossary/a/b/", "a/b/c.html"]) {
    await visit(path);
    match(await page.title(), /^Page not found/);
    await page.getByRole("listitem").getByRole("link").first().click();
    await page.waitForURL(`**/some/course/${CHAPTERS[0]}/`);
  }
  const noticed = problems.splice(0);
  ok(noticed.some((problem) => /^404: .*c\.html$/.test(problem)));
  deepStrictEqual(noticed.filter((problem) => !problem.includes("404")), []);
});
