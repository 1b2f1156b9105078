// axe-core finds nothing serious or critical, in either theme.
import { deepStrictEqual, match, ok } from "node:assert/strict";
import { LONG } from "../../shared/testing/long.ts";
import { findings } from "./axe.ts";
import { CHAPTERS, sampleChapters, sitePages } from "./built-site.ts";
import { openLesson, settle } from "./demos.ts";
import { browserTest, removeWebGpu, withoutDemoPictures } from "./harness.ts";

withoutDemoPictures();

/** The front page, a lesson, a guide with pairs of listings, and each kind of source file. */
const KINDS = [/^$/, /^0/, /^hlsl-to-wgsl/, /^playground/, /\.md\/$/, /\.ts\/$/, /\.wgsl\/$/];

browserTest("every kind of page is accessible", async ({ page, visit, problems }, t) => {
  await page.addInitScript(removeWebGpu);
  const all = await sitePages();
  for (const path of LONG ? all : KINDS.map((kind) => all.find((path) => kind.test(path)))) {
    await t.step(path || "the front page", async () => {
      await visit(path);
      deepStrictEqual(await findings(page), []);
    });
  }
  deepStrictEqual(problems, []);

  await t.step("404.html", async () => {
    await visit("404.html");
    await page.getByRole("navigation").waitFor();
    deepStrictEqual(await findings(page), []);
    // It finds the site's root by asking for a marker at each depth, and the first two miss.
    const misses = problems.splice(0).filter((problem) => !/^Console: .* 404/.test(problem));
    deepStrictEqual(misses.map((miss) => /^404: .*missing-stages\.txt$/.test(miss)), [true, true]);
  });
});

browserTest("search and the contents are accessible, and a fault is found", async (tab) => {
  const { page, visit } = tab;
  await visit("where-next/");
  await page.getByRole("button", { name: "Contents" }).click();
  deepStrictEqual(await findings(page, ".contents"), []);
  await page.keyboard.type("/shader");
  await page.getByRole("dialog").getByRole("link").first().waitFor();
  deepStrictEqual(await findings(page, "dialog"), []);

  await page.addStyleTag({ content: "dialog p { color: light-dark(black, #222) !important }" });
  match((await findings(page, "dialog"))[0], /^dark color-contrast/);
});

// Chapter 1 has the geometry stage and so every tool.
for (const id of sampleChapters("1")) {
  browserTest(`${id}: a demo is accessible`, async (tab, t) => {
    const { page } = tab;
    const figure = await openLesson(tab, id, [96, 54]);
    await settle(figure);
    ok(await figure.locator(".demo-controls").isVisible());
    deepStrictEqual(await findings(page, "figure.demo"), []);
    if (id !== CHAPTERS[0]) return;

    const toggles = await figure.getByRole("group", { name: "Tools" }).locator("button:visible")
      .all();
    ok(toggles.length > 0);
    for (const toggle of toggles) {
      await t.step(`with the tool "${await toggle.textContent()}"`, async () => {
        await toggle.click();
        await figure.locator(".demo-tool :is(button, input, select):visible").first().waitFor();
        await settle(figure);
        await figure.locator('.demo-tool [aria-busy="true"]').first().waitFor({
          state: "detached",
        });
        deepStrictEqual(await findings(page, "figure.demo"), []);
        await toggle.click();
      });
    }
  });
}
