// What comes out on paper, read back from the PDF.
import { deepStrictEqual, ok } from "node:assert";
import { extractText } from "unpdf";
import { LONG } from "../../shared/testing/long.ts";
import { CHAPTERS, lessonPages, sampleChapters } from "./built-site.ts";
import { browserTest, removeWebGpu, withoutDemoPictures } from "./harness.ts";
import { openEditor, type, visitLesson } from "./workbook.ts";

withoutDemoPictures();

const GUIDES = LONG ? ["before-you-start/", "compiling-shaders/"] : [];
const PAGES = [...sampleChapters("1").flatMap(lessonPages), "hlsl-to-wgsl/", ...GUIDES];

/** Lines wrap on paper, and a PDF keeps no indentation. */
const squeezed = (text) => text.normalize("NFKC").replace(/\s/g, "");

/** The pieces of code that are not on paper whole and in order. */
async function lostInPrint(page, pieces) {
  const pdf = new Uint8Array(await page.pdf({ format: "A4" }));
  const printed = squeezed((await extractText(pdf)).text.join(""));
  return pieces.filter((code) => !printed.includes(squeezed(code)));
}

browserTest("every line of every listing is printed on A4", async ({ page, visit }, t) => {
  await page.addInitScript(removeWebGpu);
  await page.emulateMedia({ media: "print" });
  for (const path of PAGES) {
    await t.step(path, async () => {
      await visit(path);
      await page.locator(".exercise-solution").evaluateAll((all) =>
        all.forEach((details) => details.open = true)
      );
      const listings = await page.locator("main pre:visible").allTextContents();
      ok(listings.length > 0);
      deepStrictEqual(await lostInPrint(page, listings), []);
    });
  }
});

browserTest("a long answer is printed whole, in its editor and after a reload", async (tab) => {
  await tab.page.addInitScript(removeWebGpu);
  await visitLesson(tab, CHAPTERS[0]);
  const id = await tab.page.locator(".exercise").first().getAttribute("data-id");
  const line = (_, i) => `// Line ${i} is ${"very ".repeat(i % 40)}long.`;
  const answer = Array.from({ length: 200 }, line).join("\n");
  await type(await openEditor(tab.page, { id }), answer);
  deepStrictEqual(await lostInPrint(tab.page, [answer]), []);
  await tab.page.reload();
  await tab.page.locator(".exercise-yours").waitFor();
  deepStrictEqual(await lostInPrint(tab.page, [answer]), []);
});
