// `test` and `check`, on a copy of the course that holds only a made-up chapter.
import { deepEqual, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { inRunningOrder } from "../../shared/commands/test/run.ts";
import { ROOT } from "../../shared/course/catalog.ts";
import { assertRefused, inCourse, task } from "./task.ts";

const PASSES = 'Deno.test("passes", () => {});\n';

Deno.test("every task has help, and refuses an unknown option", async () => {
  const { tasks } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));
  for (const name of Object.keys(tasks)) {
    const [help, wrong] = await Promise.all([task([name, "--help"]), task([name, "--frob"])]);
    equal(help.code, 0, help.stderr);
    match(help.stdout, new RegExp(`^Usage: deno task ${name}`));
    assertRefused(wrong, 2, /no option --frob; choose from .*--help/);
  }
});

Deno.test("options may follow npm's --", async () => {
  match((await task(["test", "--", "--help"])).stdout, /^Usage/);
});

Deno.test("test runs one chapter's tests, and ends with their true counts", () =>
  inCourse({
    "chapters/01-good/chapter_test.ts": `${PASSES} Deno.test.ignore("skipped", () => {});`,
    "chapters/02-bad/chapter_test.ts": `${PASSES} Deno.test("fails", () => { throw 1; });`,
    "chapters/03-crash/chapter_test.ts": "throw new Error();",
    "chapters/03-crash/other_test.ts": PASSES,
    "chapters/04-untested/main.ts": "",
  }, async (root) => {
    for (
      const [chapter, status, lastLine] of [
        ["1", 0, "1 passed, 0 failed, 1 skipped"],
        ["bad", 1, "1 passed, 1 failed"],
        ["03", 1, "1 passed, 1 failed"],
      ]
    ) {
      const { code, stdout } = await task(["test", chapter], { root, cwd: join(root, "chapters") });
      equal(stdout.trim().split("\n").at(-1), lastLine);
      equal(code, status);
    }
    assertRefused(await task(["test", "4"], { root }), 1, /no tests in chapters\/04-untested/);
    assertRefused(await task(["test", "5"], { root }), 2, /no chapter "5"/);
  }));

Deno.test("test runs files side by side, and misses no fault", () => {
  const waitsFor = (mine, other) =>
    `Deno.test("meets", async () => {
    Deno.writeTextFileSync("${mine}", "");
    await eventually(() => Deno.statSync("${other}"));
  });
  import { eventually } from "${import.meta.resolve("./running.ts")}";`;
  return inCourse({
    "chapters/01-a/main.ts": "",
    "site/main.ts": "",
    "tests/browser/a_test.ts": waitsFor("browser", "rest"),
    "tests/browser/b_test.ts": `Deno.test("fails", () => { throw new Error("<the cause>"); });`,
    "tests/browser/c_test.ts": PASSES,
    "tests/browser/empty_test.ts": "",
    "tests/empty_test.ts": "",
    "tests/helped_test.ts": 'import "./helper.ts";',
    "tests/helper.ts": PASSES,
    "tests/long_test.ts": `import { LONG } from "../shared/testing/long.ts"; if (LONG) ${PASSES}`,
    "tests/only_test.ts": `Deno.test.only("alone", () => {});`,
    "tests/rest_test.ts": waitsFor("rest", "browser"),
  }, async (root) => {
    const { code, stdout } = await task(["test", "--long", "--junit", "all.xml"], { root });
    const failed = [...stdout.matchAll(/^\d of 9 +\d+:\d\d +FAILED +tests\/(.*)_test/gm)];
    const names = failed.map(([, name]) => name).sort();
    deepEqual(names, ["browser/b", "browser/empty", "empty", "only"], stdout);
    match(stdout, /^9 of 9 .*<the cause>.*\n6 passed, 4 failed\n$/ms);
    match(stdout, /tests\/empty_test.ts: It declares no test/);
    equal(code, 1);
    const report = Deno.readTextFileSync(join(root, "all.xml"));
    match(report, /<testsuites [^>]*tests="10" failures="4".*&lt;the cause&gt;/s);
  });
});

Deno.test("one browser file builds the site while the tests that need none run", () => {
  const [a, b, c] = ["a", "b", "c"].map((name) => `tests/browser/${name}_test.ts`);
  deepEqual(inRunningOrder(["x", a, b, c, "y"]), [a, "x", "y", b, c]);
});

Deno.test("check passes clean code, and names each check that fails", () =>
  inCourse({
    "chapters/01-a/main.ts": "export const one: number = 1;\n",
    "site/main.ts": "export {};\n",
    "shared/commands/pack/main.ts": "export {};\n",
    "tests/main.ts": "export {};\n",
  }, async (root) => {
    // The course's own code is not under test here, and checking it would be slow.
    const config = JSON.parse(Deno.readTextFileSync(join(root, "deno.json")));
    config.exclude.push("shared/", "deno.json");
    Deno.writeTextFileSync(join(root, "deno.json"), JSON.stringify(config));
    const clean = await task(["check"], { root });
    equal(clean.code, 0, clean.stderr);

    Deno.writeTextFileSync(join(root, "chapters/01-a/main.ts"), "const  unused: string = 1;\n");
    const { code, stderr } = await task(["check"], { root });
    match(stderr, /These checks failed: format .*, lint, types\.\n$/);
    equal(code, 1);
  }));
