// The page's own part in freeing memory. tests/chapters/leaks_test.ts tries every parameter.
import { deepStrictEqual, ok } from "node:assert";
import { loadChapter } from "../../shared/course/catalog.ts";
import { sampleChapters } from "./built-site.ts";
import { alive, openLesson } from "./demos.ts";
import { browserTest, withoutDemoPictures } from "./harness.ts";
import { openEditor, type } from "./live-editor.ts";

withoutDemoPictures();

for (const id of sampleChapters("3")) {
  browserTest(`${id}: the page leaks no buffer or texture`, async (tab, t) => {
    const { chapter, shaders } = await loadChapter(id);
    const name = Object.keys(chapter.params).find((name) =>
      chapter.params[name].kind === "choice" && !chapter.params[name].when
    );
    const figure = await openLesson(tab, id, [64, 36], { set: "", controls: name, time: "0" });

    await t.step("as a control and the size change", async () => {
      const { options, default: usual } = chapter.params[name];
      // The first round fills the caches of variants.
      const rounds = [];
      for (const width of ["64px", "65px"]) {
        await figure.locator(".demo-view").evaluate((view, w) => view.style.width = w, width);
        await alive(figure);
        for (const option of [options.find((option) => option !== usual), usual]) {
          await figure.locator(`[data-param="${name}"] select`).selectOption(option);
          rounds.push(await alive(figure));
        }
      }
      ok(rounds[1].length > 0);
      deepStrictEqual(rounds[3], rounds[1]);
    });

    await t.step("through good and bad edits", async () => {
      await openEditor(figure);
      const code =
        shaders[await figure.getByRole("combobox", { name: "Shader file" }).inputValue()];
      // An edited demo has a loop guard, which holds a texture.
      await type(figure, `${code}\n`);
      const before = await alive(figure);
      const added = (value) => `${code}\nconst added = ${value};`;
      const edits = [["error", added("missing")], ["error", "fn"], ["note", added(1)]];
      for (const [kind, text] of edits) {
        await type(figure, text);
        deepStrictEqual(await figure.locator(".live-status").getAttribute("data-kind"), kind);
      }
      deepStrictEqual(await alive(figure), before);
    });
  });
}
