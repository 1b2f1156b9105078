// The student edition of the whole course, and its site, with a teacher's own exercise added.
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "node-html-parser";
import { ROOT } from "../../shared/course/catalog.ts";
import { findExercise, listExercises, loadExercise } from "../../shared/course/exercises.ts";
import { COURSE_CONTENTS } from "../../shared/course/project.ts";
import { LONG } from "../../shared/testing/long.ts";
import { fillGaps, gapsOf, readGaps } from "../../shared/workbook/mod.ts";
import { serveFolder } from "../../site/serve/folder.ts";
import { findChromium, launchChromium, NO_CHROMIUM } from "../browser/chromium.ts";
import { showOnly } from "../browser/demos.ts";
import { check, openEditor, type } from "../browser/workbook.ts";
import { unlessLacking } from "../commands/needs.ts";
import { inCourse, jsonOf, outputOf, run, task } from "../commands/task.ts";
import { COURSE } from "./pack.ts";
import { OWN_SECRETS, ownExercise, textsIn, unpackStudentEdition } from "./student-edition.ts";

const CHAPTER = "03-normal-drawing";
const SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json";

const letters = (text) => text.replace(/\\n|[^\w-]/g, "");

function assertNoSecret(texts, exercises) {
  const secrets = exercises.flatMap(({ solution, exercise }) => {
    const gaps = readGaps(solution).join("\n");
    // A line or two may be what the lesson itself teaches.
    return [solution, exercise.explanation, ...gaps.split("\n").length > 2 ? [gaps] : []];
  });
  const wanted = [...OWN_SECRETS, ...secrets].map(letters);
  for (const [path, text] of texts) {
    const plain = letters(
      path.endsWith(".html") ? parse(text, { blockTextElements: {} }).text : text,
    );
    deepEqual(wanted.filter((secret) => plain.includes(secret)), [], path);
  }
}

/** A student for each right answer and each mistake, by the verdict that they must get. */
async function writeClass(folder, exercises) {
  for (const { solution, fileName, folder: home, exercise } of exercises) {
    const { right } = (await import(`../../${home}/answers.ts`)).default;
    const answers = [
      ...[readGaps(solution), ...right].map((gaps, i) => [`passed-${i}`, gaps]),
      ["failing-0", gapsOf(exercise.mistakes.at(-1), solution)],
    ];
    for (const [student, gaps] of answers) {
      Deno.mkdirSync(join(folder, student), { recursive: true });
      Deno.writeTextFileSync(join(folder, student, fileName), fillGaps(solution, gaps));
    }
  }
}

async function assertChecksInPage(site) {
  const [recorded, drawn] = await Promise.all(["3.2", "3.5"].map(findExercise).map(loadExercise));
  const mistake = recorded.exercise.mistakes.at(-1);
  const [server, browser] = [serveFolder(site), await launchChromium()];
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    page.setDefaultTimeout(120_000);
    const fetched = [];
    page.on("request", (request) => fetched.push(...request.url().match(/[\d.]+\.bin$/) ?? []));
    await showOnly(page, ".workbook");
    const path = existsSync(join(site, CHAPTER, "2")) ? `${CHAPTER}/2/` : `${CHAPTER}/`;
    await page.goto(new URL(path, server.url).href);

    const section = await openEditor(page, recorded);
    match(await section.innerText(), /has no solution to this exercise/);
    await type(section, recorded.solution);
    equal((await check(section)).kind, "passed");
    await type(section, fillGaps(recorded.solution, gapsOf(mistake, recorded.solution)));
    ok((await check(section)).text.includes(mistake.message));

    const deferred = await openEditor(page, drawn);
    await type(deferred, drawn.solution);
    match((await check(deferred)).text, /teacher's copy grades it/);
    equal(await deferred.getAttribute("data-state"), "deferred");
    ok(await deferred.locator(".preview-yours").isVisible());
    ok(!await deferred.locator(".preview-expected").isVisible());
    deepEqual(fetched, ["3.2.bin"]);
    await deferred.screenshot({ path: join(ROOT, "out/browser/deferred.png") });
  } finally {
    await browser.close();
    await server.close();
  }
}

const OWN = ownExercise(`chapters/${CHAPTER}/exercises/6-own`, "normals-that-lean");
/** With the pictures of earlier builds, if there are any, which saves minutes. */
const COPIED = [...COURSE_CONTENTS, "out/stills"]
  .filter((name) => !/^(shared|shaders|deno\.\w+)$/.test(name) && existsSync(join(ROOT, name)));

Deno.test({
  name: "the whole student edition (only with --long)",
  ignore: !LONG,
  fn: (test) =>
    inCourse(OWN, async (course) => {
      const exercises = await Promise.all(listExercises().map(loadExercise));
      const { root } = await unpackStudentEdition(course, join(course, "out"));

      await test.step("holds no solution or explanation", () =>
        assertNoSecret(textsIn(root), exercises));

      await test.step("is formatted, lint-clean and type-correct", async () => {
        const files = [...textsIn(root).keys()].filter((path) => path.endsWith("/exercise.ts"));
        for (const args of [["fmt", "--check"], ["lint"], ["check"]]) {
          outputOf(await run(Deno.execPath(), { args: [...args, ...files], cwd: root }));
        }
      });

      await test.step("passes a chapter's tests", async () => {
        match(outputOf(await task(["test", "3"], { root })), /^[1-9]\d* passed, 0 failed/m);
      });

      await test.step({
        ...unlessLacking(
          "grades from its recordings on another driver",
          !existsSync(SWIFTSHADER) && NO_CHROMIUM,
        ),
        async fn() {
          const recorded = exercises.filter(({ folder }) =>
            existsSync(join(root, folder, "recording.bin"))
          );
          ok(recorded.length >= 15, `Only ${recorded.length} exercises were recorded.`);
          await writeClass(join(course, "class"), recorded);
          const env = { VK_DRIVER_FILES: SWIFTSHADER };
          const { results } = jsonOf(
            await task(["grade", join(course, "class"), "--json"], { root, env }),
          );
          const graded = results.filter(({ file }) => file);
          ok(graded.length >= 3 * recorded.length);
          const isAmiss = ({ student, state, diagnosis }) =>
            !student.startsWith(state) || state === "failing" && !diagnosis;
          deepEqual(graded.filter(isAmiss), []);
        },
      });

      const site = join(course, "dist");
      await test.step("has a site that holds none either", async () => {
        outputOf(await task(["build", "--student"], { root: course }));
        const texts = textsIn(site);
        ok(texts.has(`downloads/${COURSE}-student.zip/${COURSE}-student/README.md`));
        assertNoSecret(texts, exercises);
      });

      await test.step({
        ...unlessLacking(
          "passes, diagnoses and defers in the page",
          !findChromium() && NO_CHROMIUM,
        ),
        fn: () => assertChecksInPage(site),
      });
    }, COPIED),
});
