import { deepStrictEqual, match, ok } from "node:assert";
import { strFromU8, unzipSync } from "fflate";
import { listExercises, loadExercise } from "../../shared/course/exercises.ts";
import { fillGaps, gapsOf } from "../../shared/workbook/gaps.ts";
import { findings } from "./axe.ts";
import { lessonPagesWith } from "./built-site.ts";
import { installGpuSpy } from "./gpu-spy.ts";
import { browserTest, removeWebGpu, withoutDemoPictures } from "./harness.ts";
import { isInView } from "./in-view.ts";
import { check, keyOf, loadFiles, openEditor, type, verdictOf, visitLesson } from "./workbook.ts";

withoutDemoPictures();

const entries = listExercises();
const wgsl = await loadExercise(entries.find(({ language }) => language === "wgsl"));
const ts = entries.find(({ language }) => language === "ts");

const editorText = async (section) =>
  (await section.locator(".cm-line").allTextContents()).join("\n");

async function download(page) {
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download answers" }).click();
  return Deno.readFileSync(await (await downloading).path());
}

const filesOf = (zip) =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, data]) => [name, strFromU8(data)]));

browserTest("a reader works an exercise", async (tab, t) => {
  const { page } = tab;
  await page.addInitScript(installGpuSpy);
  await visitLesson(tab, wgsl.chapterId);
  let section = await openEditor(page, wgsl);
  const shown = () => section.locator(".preview-stage").screenshot();

  await t.step("a wrong answer is diagnosed as it is typed, with a link", async () => {
    const [mistake] = wgsl.exercise.mistakes;
    await type(section, fillGaps(wgsl.solution, gapsOf(mistake, wgsl.solution)));
    const { text } = await verdictOf(section);
    ok(text.includes(mistake.message), text);
    const href = await section.locator(".verdict a").getAttribute("href");
    deepStrictEqual(href, `#${mistake.passage}`);
    deepStrictEqual(await page.locator(href).count(), 1);
  });

  await t.step("Check brings the verdict into view, and leaves the cursor alone", async () => {
    const size = page.viewportSize();
    for (const [width, height] of [[1280, 650], [360, 640]]) {
      await page.setViewportSize({ width, height });
      await section.getByRole("textbox").press("ControlOrMeta+End");
      await section.locator(".cm-editor").evaluate((editor) => editor.scrollIntoView(false));
      ok(!await isInView(section.locator(".verdict")));
      await page.keyboard.press("Control+Enter");
      await verdictOf(section);
      ok(await isInView(section.locator(".verdict")));
      ok(await isInView(section.locator(".cm-content:focus .cm-activeLine")));
    }
    await page.setViewportSize(size);
  });

  await t.step(
    "axe finds nothing",
    async () => deepStrictEqual(await findings(page, ".workbook"), []),
  );

  await t.step("the wipe and the difference change the picture", async () => {
    await section.getByRole("slider").fill("0");
    const expected = await shown();
    await section.getByRole("slider").fill("100");
    const yours = await shown();
    await section.getByRole("button", { name: "Difference" }).click();
    ok(!yours.equals(expected) && !yours.equals(await shown()));
  });

  await t.step("an error is underlined, and the keyboard can leave the editor", async () => {
    await type(section, `const oops = <b>;\n${wgsl.solution}`);
    const { kind, text } = await check(section);
    deepStrictEqual(kind, "error");
    ok(text.includes(`${wgsl.fileName}:1`) && text.includes("<b>"), text);
    deepStrictEqual(await section.locator(".cm-lintRange-error").innerText(), "<");
    await section.getByRole("textbox").press("Escape");
    await page.keyboard.press("Tab");
    deepStrictEqual(await page.locator(".cm-content:focus").count(), 0);
  });

  await t.step("a device lost during a check is replaced, and the text is kept", async () => {
    await page.evaluate(() => {
      const device = globalThis.spy.devices.at(-1);
      device.queue.submit = () => device.destroy();
    });
    await type(section, `// <i>mine\n${wgsl.solution}`);
    match((await verdictOf(section)).text, /device was lost/);
    deepStrictEqual((await check(section)).kind, "passed");
  });

  await t.step("a right answer is there after a reload, and waits to be run", async () => {
    await page.reload();
    await page.getByText(/^1 of \d+ passed$/).waitFor();
    const listed = await section.locator(".exercise-starter pre").textContent();
    deepStrictEqual(listed, `// <i>mine\n${wgsl.solution.trimEnd()}`);
    section = await openEditor(page, wgsl);
    match((await verdictOf(section)).text, /has not been run/);
    deepStrictEqual(filesOf(await download(page)), {
      [`work/${wgsl.fileName}`]: `// <i>mine\n${wgsl.solution}`,
    });
    deepStrictEqual((await check(section)).kind, "passed");
  });

  await t.step("Reset keeps the answer that it replaces", async () => {
    await section.getByRole("button", { name: "Reset" }).click();
    deepStrictEqual((await verdictOf(section)).kind, "failing");
    await section.getByText("Earlier versions (1)").click();
    await section.getByRole("button", { name: "Restore" }).click();
    deepStrictEqual((await check(section)).kind, "passed");
  });
});

browserTest("answers go out as a zip and come back, and none is lost", async (tab, t) => {
  const { page } = tab;
  await visitLesson(tab, wgsl.chapterId);
  await loadFiles(page, { [wgsl.fileName]: "\uFEFF// first ×\r\n// answer" });
  const zip = await download(page);
  deepStrictEqual(filesOf(zip), { [`work/${wgsl.fileName}`]: "// first ×\n// answer" });
  const section = await openEditor(page, wgsl);

  await t.step("a different answer is kept", async () => {
    await type(section, "// second");
    match(await loadFiles(page, { "work.zip": zip }), /Loaded 1 answer\.\n.*replaced a different/);
    deepStrictEqual(await editorText(section), "// first ×\n// answer");
    deepStrictEqual(await section.locator(".earlier pre").allTextContents(), ["// second"]);
  });

  await t.step("each bad file is named, and changes nothing", async () => {
    const report = await loadFiles(page, {
      "notes.txt": "x",
      "cut.zip": zip.slice(0, 40),
      [wgsl.fileName]: new Uint8Array([1, 0, 47, 0]),
    });
    match(report, /Loaded 0 answers.*notes\.txt.*no exercise.*cut\.zip.*cannot be read.*UTF-8/s);
    deepStrictEqual(await editorText(section), "// first ×\n// answer");
  });

  await t.step("loaded answers are checked together, and a starter replaces none", async () => {
    await loadFiles(page, { [wgsl.fileName]: wgsl.solution });
    await page.getByRole("button", { name: "Check answers" }).click();
    await page.getByText("Checked 1 answer: 1 passed.").waitFor();
    match(await loadFiles(page, { [wgsl.fileName]: wgsl.starter }), /Loaded 0.*still the starter/s);
    await page.getByText(/^1 of \d+ passed$/).waitFor();
  });
});

browserTest("with no WebGPU, in two tabs", async (tab, t) => {
  const { page } = tab;
  await page.context().addInitScript(removeWebGpu);
  await visitLesson(tab, wgsl.chapterId);
  const section = await openEditor(page, wgsl);
  const answer = Array.from({ length: 60 }, (_, i) => `// ${i}`).join("\n");
  await type(section, answer);

  await t.step("the verdict says how to check the answer in a terminal", async () => {
    const { kind, text } = await check(section);
    deepStrictEqual(kind, "note");
    match(text, RegExp(`is saved.*work/${wgsl.fileName}.*course learn ${wgsl.id}`, "s"));
    const downloading = page.waitForEvent("download");
    await section.getByRole("button", { name: "Download this answer" }).click();
    const file = await downloading;
    deepStrictEqual(file.suggestedFilename(), wgsl.fileName);
    deepStrictEqual(Deno.readTextFileSync(await file.path()), answer);
    const { href, hash } = new URL(await section.locator(".verdict a").getAttribute("href"));
    ok((await (await page.request.get(href)).text()).includes(`id="${hash.slice(1)}"`));
  });

  await t.step("the other tab's edits, above and below, move nothing", async () => {
    for (const key of ["ControlOrMeta+End", "ArrowUp", "ArrowUp", "Shift+Home"]) {
      await section.getByRole("textbox").press(key);
    }
    const place = () => section.locator(".cm-activeLine").boundingBox();
    const before = await place();
    const other = await page.context().newPage();
    await other.goto(page.url());
    await type(await openEditor(other, wgsl), `// top\n\n${answer} end`);
    await section.getByRole("textbox").getByText("// 59 end").waitFor();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    ok(Math.abs((await place()).y - before.y) < 2);
    await page.keyboard.insertText("// here");
    await other.getByRole("textbox").getByText("// here").waitFor();
    const saved = await page.evaluate((key) => JSON.parse(localStorage[key]).code, keyOf(wgsl));
    deepStrictEqual(saved, `// top\n\n${answer.replace("// 57", "// here")} end`);
  });
});

browserTest("data that cannot be read, or is of another version, is kept", async (tab) => {
  const { page } = tab;
  await page.addInitScript(removeWebGpu);
  await visitLesson(tab, wgsl.chapterId);
  const planted = { [keyOf(wgsl)]: '{"code":"cut sho', [keyOf(wgsl).replace("v1", "v2")]: "newer" };
  await page.evaluate((items) => void Object.assign(localStorage, items), planted);
  await page.reload();
  await page.getByRole("alert").getByText("could not be read").waitFor();
  await type(await openEditor(page, wgsl), "// new");
  const values = await page.evaluate(() => Object.values(localStorage));
  for (const text of Object.values(planted)) ok(values.includes(text), text);
  ok(values.some((text) => text.includes("// new")));
});

const REFUSALS = {
  full: () => {
    for (let size = 1 << 22, i = 0; size >= 1; i++) {
      try {
        localStorage.setItem(`filler ${i}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  blocked: () =>
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    }),
};

for (const [state, refuse] of Object.entries(REFUSALS)) {
  browserTest(
    `with storage ${state} there is a warning, and a download works offline`,
    async (tab) => {
      const { page } = tab;
      await page.addInitScript(refuse);
      await page.addInitScript(removeWebGpu);
      await visitLesson(tab, wgsl.chapterId);
      const section = await openEditor(page, wgsl);
      await type(section, "// unsaved");
      await section.getByRole("alert").getByText(`storage is ${state}`).waitFor();
      await page.context().setOffline(true);
      deepStrictEqual(filesOf(await download(page)), { [`work/${wgsl.fileName}`]: "// unsaved" });
    },
  );
}

browserTest(
  "with no JavaScript, hints come one at a time and the solution is folded",
  async (tab) => {
    const [path] = await lessonPagesWith(wgsl.chapterId, "workbook");
    await tab.visit(path);
    const section = tab.page.locator(`.exercise[data-id="${wgsl.id}"]`);
    const code = () => section.locator("pre:visible").allTextContents();
    deepStrictEqual(await code(), [wgsl.starter.trimEnd()]);
    await section.getByText("Solution", { exact: true }).click();
    deepStrictEqual((await code()).at(-1), wgsl.solution.trimEnd());
    for (const number of [1, 2, 3]) {
      deepStrictEqual(await section.locator(".exercise-hint > summary:visible").count(), number);
      await section.getByText(`Hint ${number} of 3`).click();
    }
    ok(await tab.page.evaluate("document.documentElement.scrollWidth <= 360"));
  },
  { javaScriptEnabled: false, viewport: { width: 360, height: 700 } },
);

browserTest(
  "endless TypeScript ends in a message, and is not run at the next visit",
  async (tab) => {
    const { page } = tab;
    await visitLesson(tab, ts.chapterId);
    // With an answer to show, the editor does not begin by grading the starter.
    await loadFiles(page, { [ts.fileName]: "// mine" });
    const section = await openEditor(page, ts);
    await type(section, `${ts.solution}\nwhile (true) {}`);
    match((await check(section)).text, /loop/);

    await page.reload();
    const workers = [];
    page.on("worker", (worker) => workers.push(worker));
    const reopened = await openEditor(page, ts);
    match((await verdictOf(reopened)).text, /has not been run/);
    deepStrictEqual(workers, []);
    await type(reopened, ts.solution);
    deepStrictEqual((await check(reopened)).kind, "passed");
    ok(workers.length > 0);

    // With no worker to be had, the check does not finish.
    await page.context().route("**/answer-worker.js", (route) => route.abort());
    const { kind, text } = await check(reopened);
    deepStrictEqual(kind, "stopped", text);
    match(text, /did not load/);
  },
);
