// What surrounds every page: the masthead, the contents and the theme.
import { equal, ok } from "node:assert/strict";
import { browserTest, withoutDemoPictures } from "./harness.ts";

withoutDemoPictures();

const LAPTOP = { viewport: { width: 1280, height: 500 } };

/** Runs in the page: whether the contents show their innermost current entry. */
function currentEntryShows() {
  const entry = [...document.querySelectorAll(".contents [aria-current]")].at(-1);
  const { x, y, width, height } = entry.getBoundingClientRect();
  return entry.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

browserTest("the masthead and the contents", async ({ page, visit }, t) => {
  await visit("hlsl-to-wgsl/");

  await t.step("the sidebar shows the page, and then the section being read", async () => {
    ok(await page.evaluate(currentEntryShows));
    await page.locator(".contents").evaluate((list) => list.scrollTop = 0);
    await page.locator("#handedness-and-winding").evaluate((heading) => heading.scrollIntoView());
    await page.locator('[aria-current="location"]', { hasText: "Handedness" }).waitFor();
    ok(await page.evaluate(currentEntryShows));
  });

  await t.step("the focus crosses the masthead without scrolling the page", async () => {
    const place = await page.evaluate(() => scrollY);
    await page.locator(".theme-toggle").focus();
    for (const key of ["Shift+Tab", "Shift+Tab", "Shift+Tab", "Tab", "Tab"]) {
      await page.keyboard.press(key);
      equal(await page.evaluate(() => scrollY), place);
    }
  });

  await t.step("a page that Back brings out of memory takes the theme chosen since", async () => {
    // Playwright turns that cache off, so this is the event that such a page gets.
    await page.evaluate(() => {
      localStorage.setItem("missing-stages:theme", "dark");
      dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    });
    equal(await page.locator("html").getAttribute("data-theme"), "dark");
    equal(await page.locator(".theme-toggle").getAttribute("aria-pressed"), "true");
  });

  await t.step("a phone's contents open at the section being read", async () => {
    await page.setViewportSize({ width: 360, height: 500 });
    await page.getByRole("button", { name: "Contents" }).click();
    await page.waitForFunction(currentEntryShows);
  });
}, LAPTOP);
