import { deepStrictEqual, match, notEqual, ok } from "node:assert";
import { listExercises, loadExercise } from "../../shared/course/exercises.ts";
import { LONG } from "../../shared/testing/long.ts";
import { fillGaps } from "../../shared/workbook/gaps.ts";
import { isInSample } from "../exercises/answers.ts";
import { VERDICTS } from "../exercises/verdicts.ts";
import { CHAPTERS } from "./built-site.ts";
import { browserTest, withoutDemoPictures } from "./harness.ts";
import { check, loadFiles, openEditor, type, verdictOf, visitLesson } from "./workbook.ts";

withoutDemoPictures();

/** A wrong result is judged by the same code as in the terminal, where every row is tried. */
const ROWS = VERDICTS.filter(({ kind }) => LONG || kind !== "failing");

for (const id of CHAPTERS) {
  browserTest(`the exercises of ${id} in Chromium`, async (tab, t) => {
    const { page } = tab;
    const entries = listExercises([id]);
    ok(entries.length > 0);
    await visitLesson(tab, id);
    const sections = {};
    const open = async (entry) => sections[entry.id] ??= await openEditor(page, entry);

    // workbook_test.ts has the first starter.
    for (const entry of entries.filter(({ id }) => LONG || isInSample(id) && id !== "1.1")) {
      await t.step(`${entry.id}: the starter draws and fails`, async () => {
        const section = await open(entry);
        const { kind, text } = await verdictOf(section);
        deepStrictEqual(kind, "failing", text);
        ok(await section.locator(".preview:not(.stale)").isVisible(), text);
      });
    }

    await t.step("every solution passes", async () => {
      await loadFiles(page, Object.fromEntries(entries.map((e) => [e.fileName, e.solution])));
      await page.getByRole("button", { name: "Check answers" }).click();
      const report = await page.locator(".workbook-report", { hasText: /^Checked \d+ answer/ })
        .innerText();
      const states = await page.locator(".exercise-badge").allTextContents();
      deepStrictEqual(states, entries.map(() => "Passed"), `${report}\n${states}`);
      const progress = await page.locator(".workbook-progress strong").innerText();
      deepStrictEqual(progress, `${entries.length} of ${entries.length} passed`);
    });

    for (const entry of await Promise.all(entries.map(loadExercise))) {
      if (entry.exercise.kind === "build" && (LONG || entry.chapterId === CHAPTERS.at(-1))) {
        await t.step(`${entry.id}: a known mistake is named, with its passage`, async () => {
          const { default: answers } = await import(`../../${entry.folder}/answers.ts`);
          const [{ id, message, passage }] = entry.exercise.mistakes;
          const section = await open(entry);
          await type(section, fillGaps(entry.starter, answers.wrong[id]));
          const { text } = await check(section);
          ok(text.includes(message), text);
          const link = section.locator(`.verdict a[href$="#${passage}"]`);
          notEqual(await link.innerText(), "the lesson");
        });
      }
      for (const row of ROWS.filter(({ id }) => id === entry.id)) {
        await t.step(`${entry.id}: ${row.name}`, async () => {
          const section = await open(entry);
          await type(section, row.code);
          const { kind, text } = await check(section);
          deepStrictEqual(kind, row.kind, text);
          if (row.says) match(text, row.says);
          if (row.line && kind === "error") {
            ok(text.includes(`${entry.fileName}:${row.line}:`), text);
          }
        });
      }
    }
  });
}
