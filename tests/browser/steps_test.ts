// From-scratch programs in Chromium: their worker, and a step as its reader meets it.
import { deepStrictEqual, equal, match, ok, throws } from "node:assert/strict";
import { globSync } from "node:fs";
import { posix } from "node:path";
import { ROOT } from "../../shared/course/catalog.ts";
import { readFromScratch } from "../../shared/course/from-scratch.ts";
import { countSteps, filesAt, STILL_TIME } from "../../shared/from-scratch/steps.ts";
import { drawStep } from "../../shared/testing/from-scratch.ts";
import { LONG } from "../../shared/testing/long.ts";
import { programOf } from "../../site/build/from-scratch.ts";
import { stepsScript } from "../../site/build/step-workers.ts";
import { unlessLacking } from "../commands/needs.ts";
import { BAD_CALLS, FILES, filesWith } from "../from-scratch/bad-calls.ts";
import { findings } from "./axe.ts";
import { assertAgrees } from "./demos.ts";
import { browserTest } from "./harness.ts";
import { NO_SWIFTSHADER, useChromiumsDriver } from "./same-driver.ts";
import { FIXTURE, serveFixture } from "./step-fixture.ts";
import { addStepWorker } from "./step-worker.ts";

const SIZE = [192, 120];

async function openWorker({ page, visit }, seconds) {
  await visit("glossary/");
  return await addStepWorker(page, seconds);
}

browserTest("every step of every program draws as its still does", async (tab, t) => {
  const missing = !await useChromiumsDriver() && NO_SWIFTSHADER;
  const draw = await openWorker(tab);
  const mains = globSync(["chapters/**/main.ts", "site/pages/**/main.ts"], { cwd: ROOT }).sort();
  const programs = [`${FIXTURE}/from-scratch/main.ts`, ...mains]
    .flatMap((main) => programOf(posix.join(...main.split("\\"))) ?? []);
  for (const program of programs) {
    // The fixture is not on the site. It is the sample for the editor's worker.
    const isFixture = program === programs[0];
    for (let step = 1; step <= countSteps(program); step++) {
      await t.step({
        ...unlessLacking(`${program.folder}, step ${step}`, missing),
        fn: async () => {
          const [{ picture }, ...drawn] = await Promise.all([
            drawStep(program.folder, step, { size: SIZE }),
            !isFixture && draw(step, SIZE, 1, stepsScript(program)),
            (isFixture || LONG) && draw(filesAt(program, step), SIZE),
          ]);
          for (const seen of drawn.filter(Boolean)) {
            equal(seen.message, undefined);
            assertAgrees(`${program.folder.replaceAll("/", "-")}-${step}`, seen, picture);
          }
        },
      });
    }
  }
  await t.step("a step without its depth test would not pass", async () => {
    const { picture } = await drawStep(programs[0].folder, 2, { size: SIZE });
    const other = await draw(filesAt(programs[0], 1), SIZE);
    throws(() => assertAgrees("another-step", other, picture), /pixels differ/);
  });
});

browserTest("a bad call gets the message that the terminal gives", async (tab, t) => {
  const draw = await openWorker(tab);
  for (const [from, to, expected] of BAD_CALLS) {
    await t.step(`"${to.slice(0, 40)}" for "${from}"`, async () => {
      match((await draw(filesWith(from, to))).message ?? "It drew.", expected);
    });
  }
  deepStrictEqual((await draw(FILES)).data, Uint8Array.of(255, 0, 0, 255));
  match((await draw(filesWith("pass.draw(3)", "fetch('')"))).message, /fetch is not defined/);
  const unawaited = filesWith("pass.draw(3)", "Promise.reject(new Error('Late.'))");
  match((await draw(unawaited)).message, /^main.ts:19:3: Error: Late/);
});

browserTest("an unedited step tells of a device that refuses its work, or is lost", async (tab) => {
  const script = stepsScript({ folder: "site/pages/foundations/scene" });
  const mishaps = {
    "createBuffer({ size: 4, usage: 0 })": /^WebGPU reports an error/,
    "destroy()": /^The graphics device was lost/,
  };
  const draw = await openWorker(tab);
  for (const [i, [call, expected]] of Object.entries(mishaps).entries()) {
    await tab.page.route(`**/*.js?${i}`, async (route) => {
      const body = `{
        const { createCommandEncoder } = GPUDevice.prototype;
        GPUDevice.prototype.createCommandEncoder = function () {
          this.${call};
          return createCommandEncoder.call(this);
        };
      }${await (await route.fetch()).text()}`;
      await route.fulfill({ contentType: "text/javascript", body });
    });
    match((await draw(1, [1, 1], 2, `${script}?${i}`)).message ?? "It drew.", expected);
  }
});

browserTest("a worker that hangs is ended", async (tab) => {
  const draw = await openWorker(tab, 0.3);
  match((await draw({ "main.ts": "await new Promise(() => {});" })).message, /drew nothing for/);
  await Promise.all(tab.page.workers().map((one) => new Promise((end) => one.on("close", end))));
});

browserTest("a step plays in view, and runs the reader's edits", async ({ page, visit }, t) => {
  const files = filesAt(readFromScratch(`${FIXTURE}/from-scratch`), 3);
  const figure = page.locator(".step-result");
  const report = figure.locator(".step-report");
  const status = figure.locator('.live[aria-busy="false"] .live-status');
  const press = (name) => figure.getByRole("button", { name }).click();
  const type = async (from, to) => {
    await figure.getByRole("textbox", { name: "The code of main.ts" }).press("Control+a");
    await page.keyboard.insertText(files["main.ts"].replace(from, to));
    await page.keyboard.press("Control+Enter");
    return await status.innerText();
  };
  const started = [];
  page.on("worker", (worker) => started.push(posix.basename(worker.url())));
  const built = posix.basename(stepsScript({ folder: `${FIXTURE}/from-scratch` }));
  await serveFixture(page);

  await t.step("an address leads to the page that has its anchor", async () => {
    await visit("fixture/2/#the-mesh");
    await page.waitForURL("**/fixture/#the-mesh");
    await page.evaluate(() => location.hash = "the-light");
    await page.waitForURL("**/fixture/2/#the-light");
  });

  await t.step("with reduced motion it is a still, with its report", async () => {
    await figure.getByRole("button", { name: "Play" }).waitFor();
    equal(await report.innerText(), "<2304> triangles at 4.00 s");
    equal(page.workers().length, 0);
  });

  await t.step("the copy button leaves out the struck line", async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.locator(".listing:has(del)").getByRole("button").click();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    ok(copied.includes("let light") && files["knot.wgsl"].includes(copied), copied);
  });

  await t.step("time goes on from the still's, and only in view", async () => {
    await press("Play");
    await report.filter({ hasNotText: "4.00" }).waitFor();
    ok(parseFloat((await report.innerText()).split("at ")[1]) > STILL_TIME);
    ok(await figure.locator("canvas").isVisible());
    const requests = await page.evaluate(async () => {
      const frames = async () => {
        for (let i = 0; i < 20; i++) await new Promise(requestAnimationFrame);
      };
      scrollTo(0, document.body.scrollHeight);
      await frames();
      const { postMessage } = Worker.prototype;
      let count = 0;
      Worker.prototype.postMessage = () => count++;
      await frames();
      Worker.prototype.postMessage = postMessage;
      return count;
    });
    equal(requests, 0);
    deepStrictEqual(started, [built]);
    await press("Pause");
  });

  await t.step("an endless loop is underlined, and the next run works", async () => {
    await press("Edit");
    const line = files["main.ts"].split("\n").indexOf("  pass.end();") + 1;
    match(await type("pass.end();", "for (;;);"), new RegExp(`^main.ts, line ${line}.*never ends`));
    await status.getByRole("button").click();
    equal(await figure.locator(".cm-lintRange-error").innerText(), "for");
    deepStrictEqual(await findings(page, "main"), []);
    match(await type("triangles at", "faces at"), /The picture shows your main.ts/);
    match(await report.innerText(), /faces at/);
  });

  await t.step("after a reload the edit waits for Run, and Reset undoes it", async () => {
    await page.reload();
    await figure.getByTitle("You have saved edits.").waitFor();
    await press("Edit");
    match(await status.innerText(), /saved, and not running/);
    match(await report.innerText(), /triangles at/);
    await press("Run your edits");
    await report.filter({ hasText: "faces at" }).waitFor();
    await press("Reset file");
    await report.filter({ hasText: "triangles at" }).waitFor();
    deepStrictEqual(started.slice(-2), ["step-worker.js", built]);
  });
}, { viewport: { width: 400, height: 460 } });
