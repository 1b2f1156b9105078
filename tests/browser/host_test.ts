// The demo host, tried on real lessons.
import { deepStrictEqual, ok, rejects } from "node:assert";
import { findChapter } from "../../shared/course/catalog.ts";
import { differingShare } from "../../shared/testing/pixels.ts";
import { openLesson, photograph, resizedPanels, settle, sizeDemos, swipe } from "./demos.ts";
import { installGpuSpy } from "./gpu-spy.ts";
import { browserTest, skipDrawing } from "./harness.ts";

const frames = (page) => page.evaluate("spy.frames");

async function assertDraws(page) {
  await page.waitForFunction(`spy.frames > ${await frames(page) + 2}`);
}

const assertRests = (page) => page.evaluate("spy.rest()");

const SPHERE = {
  set: "shape=sphere detail=2",
  controls: "shape,detail,normals,lineLength,skipInverseTranspose",
};

browserTest("a demo answers its reader", async (tab, t) => {
  const { page } = tab;
  const figure = await openLesson(tab, "3", [240, 135], SPHERE);
  const first = await photograph(figure);
  const control = (role, name) => figure.getByRole(role, { name });

  /** The picture changes, and Reset brings the first one back. */
  const changesPicture = (name, act) =>
    t.step(name, async () => {
      await act();
      ok(differingShare(first, await photograph(figure)) > 0.005);
      await control("button", "Reset").click();
      deepStrictEqual(differingShare(first, await photograph(figure), 0), 0);
    });

  await t.step("with motion reduced it starts paused, and rests", async () => {
    ok(await control("button", "Play").isVisible());
    await assertRests(page);
  });

  await changesPicture(
    "a choice changes the picture, the figures and what is offered",
    async () => {
      await control("combobox", "Shape").selectOption("cube");
      ok(await control("slider", "Detail").isHidden());
      await figure.locator(".demo-stats div", { hasText: /^input triangles12$/ }).waitFor();
    },
  );
  await changesPicture(
    "a switch, marked as a bug",
    () => control("checkbox", /inverse transpose bug/).check(),
  );
  await changesPicture("a logarithmic slider, by keyboard", async () => {
    await control("slider", "Detail").press("PageUp");
    deepStrictEqual(await control("spinbutton", "Detail").inputValue(), "3");
  });
  await changesPicture("a typed number, which is kept in range", async () => {
    await control("spinbutton", "Line length").fill("99");
    await control("spinbutton", "Line length").blur();
    deepStrictEqual(await control("spinbutton", "Line length").inputValue(), "0.5");
  });
  await changesPicture("a drag", async () => {
    const { x, y } = await figure.locator("canvas").boundingBox();
    await page.mouse.move(x + 100, y + 60);
    await page.mouse.down();
    await page.mouse.move(x + 130, y + 70);
    await page.mouse.up();
  });
  await changesPicture("an arrow key", async () => {
    await figure.locator("canvas").press("ArrowLeft");
    await figure.locator("canvas").blur();
  });

  await t.step("a lost device is replaced, and the settings are kept", async () => {
    await control("combobox", "Normals").selectOption("face");
    const before = await photograph(figure);
    await page.evaluate("spy.devices[0].destroy()");
    await page.waitForFunction("spy.devices.length === 2");
    deepStrictEqual(differingShare(before, await photograph(figure), 0), 0);
  });

  await t.step("an error shows as text, until a change mends it", async () => {
    await page.evaluate(() => {
      globalThis.spy.devices[1].createCommandEncoder = function () {
        delete this.createCommandEncoder;
        throw new Error("<b>no encoder</b>");
      };
    });
    await control("button", "Reset").click();
    await figure.getByRole("status").getByText("<b>no encoder</b>").waitFor();
    await control("button", "Reset").click();
    await figure.locator("canvas").waitFor();
    deepStrictEqual(differingShare(first, await photograph(figure), 0), 0);
    deepStrictEqual(await figure.locator(".demo-notice").textContent(), "");
  });

  await t.step(
    "playing, it outlives a second loss, and gives up in words at the third",
    async () => {
      await control("button", "Play").click();
      // Losses are forgotten after a while, and this machine may be slow.
      await page.evaluate("performance.now = () => 0; spy.devices[1].destroy()");
      await page.waitForFunction("spy.devices.length === 3");
      await assertDraws(page);
      await page.evaluate("spy.devices[2].destroy()");
      await figure.getByRole("status").getByText("keeps being lost").waitFor();
      ok(await figure.locator(".demo-still").isVisible());
    },
  );
});

browserTest("a playing demo draws no more than it must", async (tab, t) => {
  const { page } = tab;
  const figure = await openLesson(tab, "3", [160, 90], SPHERE);
  const canvas = figure.locator("canvas");
  const ratio = () => canvas.evaluate((c) => Math.round(10 * c.width / c.clientWidth) / 10);
  await figure.locator(".demo-view").scrollIntoViewIfNeeded();
  await assertDraws(page);
  await rejects(assertRests(page), /keeps drawing/);

  await t.step("on a slow adapter: one frame at a time, with fewer pixels", async () => {
    await page.evaluate("spy.delayMs = 80");
    await page.waitForFunction(() => {
      const { width, clientWidth } = document.querySelector(".demo-canvas");
      return width < clientWidth;
    });
    deepStrictEqual(await page.evaluate("spy.mostInFlight"), 1);
  });

  await t.step("none in a hidden tab", async () => {
    const setHidden = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);
    await setHidden(true);
    await assertRests(page);
    await setHidden(false);
    await assertDraws(page);
  });

  await t.step("none once the wheel, over the picture, has scrolled it away", async () => {
    await canvas.hover();
    await page.mouse.wheel(0, 3000);
    await page.waitForFunction("scrollY > 2000");
    await assertRests(page);
    await canvas.scrollIntoViewIfNeeded();
    await assertDraws(page);
  });

  await t.step("paused, one last frame at the screen's pixel ratio", async () => {
    await figure.getByRole("button", { name: "Pause" }).click();
    await settle(figure);
    deepStrictEqual(await ratio(), 2);
    await assertRests(page);
  });
}, { reducedMotion: "no-preference", deviceScaleFactor: 2, viewport: { width: 360, height: 700 } });

browserTest("a demo rests where time changes nothing", async (tab) => {
  await tab.page.addInitScript(skipDrawing);
  const figure = await openLesson(tab, "1", [64, 36], { set: "effect=split" });
  await settle(figure);
  await assertRests(tab.page);
  ok(await figure.getByRole("button", { name: "Play" }).isDisabled());
}, { reducedMotion: "no-preference" });

browserTest("a sideways swipe turns a demo, and an upward one scrolls the page", async (tab) => {
  const { page } = tab;
  const figure = await openLesson(tab, "3", [320, 180], SPHERE);
  const before = await photograph(figure);
  const swipeBy = async (dx, dy) => {
    const { x, y } = await figure.locator("canvas").boundingBox();
    await swipe(page, { x: x + 100, y: y + 150 }, dx, dy);
  };

  await swipeBy(90, 0);
  ok(differingShare(before, await photograph(figure)) > 0.05);
  const scrolled = await page.evaluate("scrollY");
  await swipeBy(0, -120);
  await page.waitForFunction(`scrollY > ${scrolled + 50}`);
}, { hasTouch: true, viewport: { width: 360, height: 700 } });

browserTest("demos share a device, start in view, and shift nothing", async ({ page, visit }) => {
  await page.addInitScript(installGpuSpy);
  await page.addInitScript(skipDrawing);
  await sizeDemos(page, 64, 36);
  await visit(`${findChapter("1")}/2/`);
  const figures = page.locator("figure.demo");
  deepStrictEqual(await figures.last().getAttribute("data-state"), "waiting");
  for (const figure of [figures.last(), figures.nth(1)]) {
    await settle(figure);
    await figure.locator(".demo-stats dd").first().waitFor();
  }
  deepStrictEqual(await page.evaluate("spy.devices.length"), 1);

  for (const width of [360, 1200]) {
    await page.setViewportSize({ width, height: 300 });
    deepStrictEqual(await resizedPanels(page), []);
  }
});

browserTest("on a touch screen a demo's buttons fit a finger", async (tab) => {
  await tab.page.addInitScript(skipDrawing);
  const figure = await openLesson(tab, "1", [64, 36]);
  await settle(figure);
  await figure.locator(".demo-stats dd").first().waitFor();
  for (const width of [360, 1200]) {
    await tab.page.setViewportSize({ width, height: 300 });
    const heights = await figure.locator(".demo-panel :is(button, select):visible")
      .evaluateAll((all) => all.map((button) => button.offsetHeight));
    deepStrictEqual(Math.min(...heights), 44);
    deepStrictEqual(await resizedPanels(tab.page), []);
  }
}, { hasTouch: true });
