// Whatever a student's file holds, grading ends in a verdict that says what is wrong with it.
import assert from "node:assert/strict";
import { findExercise, loadExercise } from "../../shared/course/exercises.ts";
import { testDevice } from "../../shared/testing/gpu.ts";
import { runCode } from "../../shared/workbook/attempt.ts";
import { fillGaps, grade, isUntouched } from "../../shared/workbook/mod.ts";
import { SCRIPT, script } from "./toy-script.ts";

const shader = await loadExercise(findExercise("3.2"));

const withGap = (loaded, gap) => fillGaps(loaded.solution, [gap]);
const savedOnWindows = (code) => `\uFEFF${code.replaceAll("\n", "\r\n")}`;

async function verdictOn(loaded, code, options) {
  return await grade(await testDevice(), loaded, code, { pictures: false, ...options });
}

async function fails(loaded, code, message, options) {
  const verdict = await verdictOn(loaded, code, options);
  assert.equal(verdict.passed, false);
  assert.match(verdict.message, message);
  return verdict;
}

Deno.test("an empty file is called empty", async () => {
  for (const loaded of [shader, script]) {
    for (const code of ["", "\uFEFF \r\n"]) await fails(loaded, code, /is empty/);
  }
});

Deno.test("a compile error has the student's file, the line and a caret", async () => {
  const code = shader.solution.replace("v[0].normal)", "nromal)");
  const lines = code.split("\n");
  const line = lines.findIndex((text) => text.includes("nromal")) + 1;
  const column = lines[line - 1].indexOf("nromal") + 1;
  const { message, error } = await fails(shader, code, /nromal/);
  assert.deepEqual([error.line, error.column], [line, column]);
  assert.ok(message.startsWith(`${shader.fileName}:${line}:${column}: `));
  assert.ok(message.endsWith(`\n  ${lines[line - 1]}\n  ${" ".repeat(column - 1)}^`));

  await fails(script, withGap(script, "return 1 +* 2;"), /^double\.ts:4:11: .*\n.*\n {12}\^$/);
});

Deno.test("a shader is blamed at no line but its own", async () => {
  const called = await loadExercise(findExercise("4.1"));
  for (const loaded of [shader, called]) {
    const { error } = await fails(loaded, `\nconst a = −1;\n${loaded.solution}`, /minus sign/);
    assert.deepEqual([error.line, error.column], [2, 11]);
  }
  // The code that calls the answer is what fails to compile.
  const { error } = await fails(called, "\nfn other() {}", /^[\w.-]+: Keep the starter's/);
  assert.equal(error, undefined);
  const twice = `\nfn grove_vertex() {}\n${called.solution}`;
  assert.equal((await fails(called, twice, /grove_vertex/)).error.line, 2);
});

Deno.test("CRLF and a byte-order mark change no verdict", async () => {
  const broken = [[shader, withGap(shader, "let = ;")], [script, withGap(script, "let = ;")]];
  for (const [loaded, code] of [[shader, shader.solution], [script, SCRIPT], ...broken]) {
    const verdict = await verdictOn(loaded, savedOnWindows(code));
    assert.equal(verdict.passed, code === loaded.solution);
    assert.deepEqual(verdict, await verdictOn(loaded, code));
  }
  assert.ok(isUntouched(shader, savedOnWindows(shader.starter)));
  assert.ok(!isUntouched(shader, shader.solution));
});

Deno.test("NaN is named, and can be pictured", async () => {
  const code = shader.solution.replace("params.lineLength *", "sqrt(-params.lineLength) *");
  const { pictures } = await fails(shader, code, /line segment 0 holds NaN/, { pictures: true });
  assert.notDeepEqual(pictures.yours.data, pictures.expected.data);
  await fails(script, withGap(script, "return [1, 0 / 0];"), /double returned NaN/);
});

Deno.test("a changed struct or a missing function is named", async () => {
  const changed = (from, to) => shader.solution.replaceAll(from, to);
  await fails(shader, changed("color: vec3f", "tint: vec3f"), /keep the starter's field color/);
  await fails(shader, changed("normal: vec3f", "normal: vec3f, age: f32"), /VertexIn needs age/);
  await fails(shader, changed("lineLength", "size"), /size was given no value/);
  await fails(shader, changed("fn geometry", "fn main"), /needs fn geometry/);
  await fails(script, SCRIPT.replace("export ", ""), /must export a function double/);
});

Deno.test("a memorised output fails on the next case", async () => {
  // A few vertices only: a software adapter is slow to compile a long table.
  const cases = shader.exercise.cases.map((all) => ({
    ...all,
    vertices: all.vertices.slice(30, 33),
  }));
  const small = { ...shader, exercise: { ...shader.exercise, cases, mistakes: [] } };
  const [lines] = await runCode(await testDevice(), small, shader.solution, {});
  const table = lines.flat().map(({ positionWorld }) => `vec3f(${positionWorld})`).join(", ");
  const code = `${shader.solution.split("fn geometry")[0]}
    var<private> ends: array<vec3f, ${2 * lines.length}> = array(${table});
    fn geometry(v: array<VertexIn, 1>, primitive: u32) {
      emit(VertexOut(ends[2 * primitive], YELLOW));
      emit(VertexOut(ends[2 * primitive + 1], RED));
    }`;
  await fails(small, code, /^On a squashed ring/);
  await fails(
    script,
    withGap(script, "return [2, 4];"),
    /^On two: number 0 should be -6, but is 2/,
  );
});

Deno.test("a script's mistake is recognised by what it does", async () => {
  const verdict = await fails(script, withGap(script, "return [...point];"), /^On one/);
  assert.equal(verdict.diagnosis.id, "same");
});

Deno.test("a script may change its arguments only where a second call cannot tell", async () => {
  const inPlace = "point.forEach((x, i) => point[i] = 2 * x); return point;";
  await fails(script, withGap(script, inPlace), /changes what it is given/);
  const harmless = "point.seen = true; return point.map((x) => 2 * x);";
  assert.ok((await verdictOn(script, withGap(script, harmless))).passed);
});

Deno.test("a thrown error has its line, and a result of the wrong form is described", async () => {
  const failsWith = (gap, message) => fails(script, withGap(script, gap), message);
  await failsWith('throw new RangeError("oops");', /^double\.ts:4:1: RangeError: oops\n/);
  await failsWith("throw 7;", /^double\.ts:4:1: .*threw 7/);
  await failsWith("", /returned nothing/);
  await failsWith("return () => 1;", /plain data/);
  await failsWith("return null;", /not the form asked for/);
});

Deno.test("a script's endless loop is named, among loops that end", async () => {
  for (
    const [gap, line] of [
      ["for (const x of point)\n  do x; while (true);", 5],
      ["try { outer: for (;;)\n  for (const x of point) continue outer; } catch {}\nreturn [];", 4],
    ]
  ) assert.equal((await fails(script, withGap(script, gap), /never ends/)).error.line, line);
  const ends = "const out = []\nfor (const x of point) for (let i = 0; i < 1; i++) out.push(2 * x)";
  assert.ok((await verdictOn(script, withGap(script, `${ends}\nreturn out`))).passed);
});

Deno.test("a script can import gl-matrix and nothing else", async () => {
  const rule = /may import only "gl-matrix"/;
  for (
    const [code, line] of [
      ['export { double } from "./solution.ts";', 1],
      [`\nimport { join } from "node:path";\n${SCRIPT}`, 2],
      [withGap(script, 'return import("./solution.ts");'), 4],
    ]
  ) assert.equal((await fails(script, code, rule)).error.line, line);
  assert.ok((await verdictOn(script, `// I import (only) this.\n${SCRIPT}`)).passed);
});

Deno.test("a script sees no files, no network and no way to make code", async () => {
  const names = ["Deno", "process", "fetch", "Worker", "postMessage", "eval", "Function"];
  const reach = [...names, "double.constructor", "(async () => {}).constructor"]
    .map((name) => `if (typeof ${name} !== "undefined") throw new Error("${name}");`);
  const verdict = await verdictOn(script, `${SCRIPT}\n${reach.join("\n")}`);
  assert.ok(verdict.passed, verdict.message);
});
