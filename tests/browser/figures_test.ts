import assert from "node:assert/strict";
import { assertClose } from "../../shared/testing/assert.ts";
import { CHAPTERS, lessonPagesWith } from "./built-site.ts";
import { showOnly, swipe } from "./demos.ts";
import { SMALLEST_TEXT_PX } from "./drawings.ts";
import { browserTest, removeWebGpu, withoutDemoPictures } from "./harness.ts";

withoutDemoPictures();

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

async function figuresOf({ page, visit }, path) {
  await page.addInitScript(removeWebGpu);
  await showOnly(page, ".interactive");
  await visit(path);
  await page.evaluate(() => document.fonts.ready.then(() => {}));
  return await page.locator("figure.interactive").all();
}

async function* allFigures(tab, id) {
  for (const path of await lessonPagesWith(id, "figure interactive")) {
    yield* await figuresOf(tab, path);
  }
}

async function wake(figure) {
  await figure.scrollIntoViewIfNeeded();
  await figure.and(figure.page().locator("[data-state=live]")).waitFor();
}

const pictureOf = (figure) => figure.locator("svg").innerHTML();

async function centreOf(handle) {
  const { x, y, width, height } = await handle.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

for (const id of CHAPTERS) {
  browserTest(`${id}: figures answer to keys on a phone with no WebGPU`, async (tab) => {
    for await (const figure of allFigures(tab, id)) {
      const built = await pictureOf(figure);
      const { height } = await figure.boundingBox();
      await wake(figure);
      assert.equal(await pictureOf(figure), built);
      assertClose((await figure.boundingBox()).height, height, 0.5, "the height once live");

      const sizes = await figure.locator("svg text").evaluateAll((texts) =>
        texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)
      );
      assert.ok(Math.min(...sizes) > SMALLEST_TEXT_PX, `text of ${Math.min(...sizes)} px`);

      const targets = figure.locator(".figure-handle, input:enabled, select:enabled");
      for (const target of await targets.all()) {
        const keys = await target.getAttribute("type") === "checkbox"
          ? ["Space"]
          : ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"];
        let changed = false;
        for (const key of keys) {
          await target.press(key);
          changed = await pictureOf(figure) !== built;
          if (changed) break;
        }
        assert.ok(changed, `no key moves ${await target.evaluate((e) => e.outerHTML)}`);
        await figure.getByRole("button", { name: "Reset" }).press("Enter");
        assert.equal(await pictureOf(figure), built);
      }
    }
  }, PHONE);
}

browserTest("a handle follows the mouse, and a finger without scrolling", async (tab) => {
  const { page } = tab;
  const { value: figure } = await allFigures(tab, CHAPTERS[0]).next();
  await wake(figure);
  const handle = figure.locator(".figure-handle").first();
  await handle.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const [start, built] = [await centreOf(handle), await pictureOf(figure)];
  const scrolled = await page.evaluate(() => scrollY);

  await swipe(page, start, -10, 30);
  assert.notEqual(await pictureOf(figure), built);
  assert.equal(await page.evaluate(() => scrollY), scrolled);

  const moved = await centreOf(handle);
  await page.mouse.move(moved.x, moved.y);
  await page.mouse.down();
  await page.mouse.move(start.x, start.y, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(start.x + 8, start.y + 8);
  const end = await centreOf(handle);
  assertClose([end.x, end.y], [start.x, start.y], 1, "the handle, dragged back and let go");
}, PHONE);

browserTest("with no JavaScript a figure shows, and its controls do not", async (tab) => {
  const [path] = await lessonPagesWith(CHAPTERS[0], "figure interactive");
  await tab.visit(path);
  const figure = tab.page.locator("figure.interactive").first();
  assert.ok(await figure.locator("svg text").first().isVisible());
  assert.ok(await figure.locator(".figure-readout").isVisible());
  assert.ok(await figure.locator(".figure-controls").isHidden());
}, { javaScriptEnabled: false });
