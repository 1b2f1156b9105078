// What a reader of stills is left with, once the words in <live> are hidden.
import { deepEqual, equal, ok } from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../shared/course/catalog.ts";
import { noWebGpuNotice } from "../../site/build/no-webgpu.ts";
import { arrange } from "../../site/build/reading-order.ts";

const VERBS = "add|change|choose|clear|click|cull|drag|drop|emit|find|give|lower|make|move|press|" +
  "raise|set|show|shrink|slide|step through|switch|take|tilt|tip|try|turn|watch";
/** In a caption, a sentence or clause that starts with one of those. */
const ORDER = new RegExp(`(^|[.?:;] |\\bthen )(${VERBS})\\b`, "i");
/** Prose also tells the reader what to do in their own code, so only a page's controls count. */
const CONTROL =
  /\b(press|try|(switch|turn)( on| off)?) \*\*|\bclick on|\bdrag (to|the|it|a)\b|\bdrop [^.]* on a demo/i;

const files = globSync(["chapters/*/lesson.md", "site/pages/*.md"], { cwd: ROOT });

Deno.test("no caption or sentence tells the reader to work a still", () => {
  const faults: string[] = [];
  let captions = 0;
  for (const file of files) {
    const text = Deno.readTextFileSync(join(ROOT, file));
    const left = text.replace(/<live>(?:(?!\n\n|\n```|<live>)[^])*?<\/live>/g, "");
    if (/<\/?live>/.test(left)) faults.push(`${file}: a <live> does not close in its paragraph`);
    for (const [line, caption] of left.matchAll(/^caption:(.*)/gm)) {
      captions++;
      if (!caption.trim() || ORDER.test(caption.trim())) faults.push(`${file}: ${line}`);
    }
    if (!/^```(demo|step|figure)/m.test(text)) continue;
    const order = left.replace(/\s+/g, " ").match(CONTROL);
    if (order) faults.push(`${file}: ${order[0]}`);
  }
  deepEqual(faults, []);
  ok(captions > 50);
});

Deno.test("the notice is only where something runs, and offers only what the page has", () => {
  const offered = (...classes: string[]) => {
    const body = classes.map((name) => `<figure class="${name}"></figure>`).join("");
    return noWebGpuNotice({ body, root: "" }, arrange([], [])).replace(/<.*?>/g, "").match(
      /You can (.*)\./,
    )?.[1];
  };
  equal(offered("listing", "figure interactive"), undefined);
  equal(offered("step-result"), "read everything and run the programs in a terminal");
  equal(
    offered("demo", "figure interactive", "exercise"),
    "read everything, drag the diagrams, write your answers and run the programs in a terminal",
  );
});
