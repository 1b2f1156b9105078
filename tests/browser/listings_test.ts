// Listings as a browser lays them out. tests/site/source-links_test.ts checks every link.
import { deepStrictEqual, equal, ok } from "node:assert/strict";
import { LONG } from "../../shared/testing/long.ts";
import { sitePages } from "./built-site.ts";
import { browserTest, removeWebGpu, withoutDemoPictures } from "./harness.ts";

withoutDemoPictures();

const LAPTOP = { viewport: { width: 1440, height: 900 } };
const trimmed = (lines) => lines.map((line) => line.trim());

browserTest("a caption opens its file at its lines, and leads back", async ({ page, visit }) => {
  await page.addInitScript(removeWebGpu);
  await visit("before-you-start/");
  const listing = page.locator(".listing:has(figcaption)", { hasText: "createRenderPipeline" });
  const lines = await listing.locator(".line").allTextContents();
  await listing.locator("figcaption a").click();
  await page.waitForURL("**/main.ts/#L*");

  const marked = await page.locator(".line").evaluateAll((all) =>
    all.filter((line) => getComputedStyle(line).getPropertyValue("--in-excerpt"))
      .map((line) => ({ text: line.textContent, top: line.getBoundingClientRect().top }))
  );
  deepStrictEqual(trimmed(marked.map(({ text }) => text)), trimmed(lines));
  const masthead = await page.locator(".masthead").boundingBox();
  ok(masthead.height < marked[0].top && marked[0].top < 450, `At ${marked[0].top} px`);

  const code = await page.locator("pre").textContent();
  await page.locator("pre").selectText();
  const selected = await page.evaluate(() => getSelection().toString());
  equal(selected.replace(/\s/g, ""), code.replace(/\s/g, ""));

  await page.getByRole("link", { name: "Back to Before you start" }).click();
  await page.waitForURL("**/before-you-start/#*");
  ok((await listing.boundingBox()).y < 450);
}, LAPTOP);

browserTest("a page's listings have two widths at most, and show whole", async (tab) => {
  const { page, visit } = tab;
  await page.addInitScript(removeWebGpu);
  const all = (await sitePages()).filter((path) => !path.startsWith("source/"));
  for (const path of LONG ? all : ["01-geometry-shader-basics/2/", "porting-an-effect/"]) {
    await visit(path);
    const { widths, cramped, ligatures } = await page.evaluate(async () => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      for (const details of all("details")) details.open = true;
      await document.fonts.ready;
      const isSmall = (pre) => parseFloat(getComputedStyle(pre).fontSize) < 13;
      return {
        widths: [...new Set(all(".listings, .step").map((box) => box.offsetWidth))],
        cramped: all('[data-count="2"] pre')
          .filter((pre) => pre.scrollWidth > pre.clientWidth || isSmall(pre))
          .map((pre) => pre.textContent),
        ligatures: [...new Set(all("body *").map((e) => getComputedStyle(e).fontVariantLigatures))],
      };
    });
    ok(widths.length <= 2, `${path} has ${widths}`);
    deepStrictEqual([cramped, ligatures], [[], ["no-contextual"]], path);
  }
}, LAPTOP);
