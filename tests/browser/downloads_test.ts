// The course and the library, taken from the site by their links.
import { deepEqual, equal, ok } from "node:assert/strict";
import { join } from "node:path";
import { gunzipSync, unzipSync } from "fflate";
import { ROOT } from "../../shared/course/catalog.ts";
import { COURSE, TARBALL } from "../release/pack.ts";
import { browserTest, removeWebGpu } from "./harness.ts";

browserTest("a lesson offers the course, and the manual the library", async ({ page, visit }) => {
  const download = async (name) => {
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name }).click(),
    ]);
    return { name: file.suggestedFilename(), bytes: Deno.readFileSync(await file.path()) };
  };
  await page.addInitScript(removeWebGpu);

  await visit("03-normal-drawing/");
  const course = await download("Download the course");
  equal(course.name, `${COURSE}.zip`);
  const files = unzipSync(course.bytes);
  for (const path of ["course", "deno.lock", "chapters/03-normal-drawing/main.ts"]) {
    deepEqual(files[`${COURSE}/${path}`], Deno.readFileSync(join(ROOT, path)), path);
  }
  await page.getByRole("link", { name: "set it up" }).click();
  await page.locator("h2:target", { hasText: "Get the course" }).waitFor();

  await visit("source/docs/geometry-stage.md/");
  const library = await download("its tarball");
  equal(library.name, TARBALL);
  ok(new TextDecoder().decode(gunzipSync(library.bytes)).includes("declare class GeometryStage"));
});
