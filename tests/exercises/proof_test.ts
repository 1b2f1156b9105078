// Proves every exercise. With PICTURES=1, it saves what each answer draws in out/exercises/.
import assert from "node:assert/strict";
import { join } from "node:path";
import GithubSlugger from "github-slugger";
import { marked } from "marked";
import { sideBySide } from "../../shared/commands/learn/pictures.ts";
import { readText, ROOT } from "../../shared/course/catalog.ts";
import { listExercises, loadExercise } from "../../shared/course/exercises.ts";
import { encodePng } from "../../shared/course/png.ts";
import { writeWhole } from "../../shared/course/write.ts";
import { testDevice } from "../../shared/testing/gpu.ts";
import { LONG } from "../../shared/testing/long.ts";
import { fillGaps, gapsOf, grade, readGaps } from "../../shared/workbook/mod.ts";
import { isInSample, loadAnswers } from "./answers.ts";

const SAVING = Boolean(Deno.env.get("PICTURES"));
const KINDS = ["complete", "debug", "port", "challenge", "build"];

/** Each answer must be compiled, so a short run tries one more right answer and one mistake. */
function narrowed(loaded, { right, wrong }) {
  const [first] = loaded.exercise.mistakes;
  return [
    { ...loaded, exercise: { ...loaded.exercise, mistakes: [first] } },
    { right: right.slice(0, 1), wrong: { [first.id]: wrong[first.id] } },
  ];
}

const squeezed = (text) => text.replace(/\s+/g, "");
const withoutComments = (code) => squeezed(code.replace(/\/\/.*/g, ""));
const sameGaps = (a, b) => withoutComments(a.join("\n")) === withoutComments(b.join("\n"));

function anchorsOf(chapterId) {
  const slugger = new GithubSlugger();
  return marked.lexer(readText(join(ROOT, "chapters", chapterId, "lesson.md")))
    .filter(({ type }) => type === "heading")
    .map(({ text }) => slugger.slug(text));
}

function checkText({ id, chapterId, starter, solution, exercise }, answers) {
  const gaps = readGaps(solution);
  assert.ok(gaps.length > 0, "The solution has no gap.");
  assert.equal(fillGaps(starter, gaps), fillGaps(solution, gaps), "They differ outside the gaps.");
  assert.equal(exercise.kind, KINDS[id.split(".")[1] - 1] ?? exercise.kind);
  assert.equal(new Set(exercise.hints.filter(Boolean)).size, 3, "It needs three hints.");
  assert.ok(exercise.title && exercise.task && exercise.explanation);
  assert.ok(exercise.cases.length >= 2, "With one case, a memorised output would pass.");

  assert.ok(answers.right.length > 0, "It needs another right answer.");
  for (const right of answers.right) assert.ok(!sameGaps(right, gaps), "That is the solution.");
  const { mistakes } = exercise;
  assert.ok(new Set(mistakes.map(({ message }) => message)).size >= 3, "It needs three mistakes.");
  assert.deepEqual(Object.keys(answers.wrong).sort(), mistakes.map(({ id }) => id).sort());
  const anchors = anchorsOf(chapterId);
  if (exercise.passage) assert.ok(anchors.includes(exercise.passage), `No #${exercise.passage}.`);
  for (const mistake of mistakes) {
    const { id, passage } = mistake;
    const gaps = gapsOf(mistake, solution);
    assert.ok(anchors.includes(passage), `${id}: #${passage} is none of ${anchors.join(", ")}.`);
    assert.ok(!sameGaps(answers.wrong[id], gaps), `${id}: the wrong answer is the mistake's own.`);
  }
}

/** The HLSL that a starter quotes is a file that tests/porting/hlsl-listings_test.ts compiles. */
function checkQuotation({ chapterId, starter, exercise }) {
  if (!exercise.hlsl) return;
  const [path, region] = exercise.hlsl.split("#");
  const file = readText(join(ROOT, "chapters", chapterId, path));
  const inRegion = new RegExp(`// #region ${region}\\r?\\n(.*?)// #endregion`, "s");
  const quoted = withoutComments(region ? file.match(inRegion)[1] : file);
  const comments = [...starter.matchAll(/^\s*\/\/(.*)/gm)].map(([, text]) => text).join("\n");
  assert.ok(quoted && withoutComments(comments).includes(quoted), `It misquotes ${exercise.hlsl}.`);
}

function save(id, name, { message, diagnosis, pictures }) {
  console.log(`${id} ${name}: ${message} ${diagnosis?.message ?? ""}`);
  if (!pictures) return;
  const strip = sideBySide([pictures.yours, pictures.expected, pictures.difference]);
  writeWhole(join(ROOT, "out", "exercises", `${id}-${name}.png`), encodePng(strip));
}

for (const entry of listExercises()) {
  Deno.test(`exercise ${entry.id} ${entry.slug}`, async () => {
    const whole = [await loadExercise(entry), await loadAnswers(entry)];
    checkText(...whole);
    checkQuotation(whole[0]);
    const [loaded, answers] = LONG || SAVING || isInSample(entry.id) ? whole : narrowed(...whole);

    async function attempt(name, code, pictures = SAVING) {
      const verdict = await grade(await testDevice(), loaded, code, { pictures });
      if (SAVING) save(entry.id, name, verdict);
      return verdict;
    }

    const right = answers.right.map((gaps) => fillGaps(loaded.starter, gaps));
    for (const [i, code] of [loaded.solution, ...right].entries()) {
      const name = i === 0 ? "solution" : `right-${i}`;
      const { passed, message } = await attempt(name, code);
      assert.ok(passed, `${name} fails: ${message}`);
    }

    const starter = await attempt("starter", loaded.starter, true);
    assert.ok(!starter.passed, "The starter passes.");
    assert.ok(starter.pictures, `The starter does not run: ${starter.message}`);
    const pixels = new Uint32Array(starter.pictures.yours.data.slice().buffer);
    assert.ok(new Set(pixels).size > 1, "The starter draws nothing.");
    // A sketch has a backdrop, so its pixels do not show that it is empty.
    const emitsNothing = starter.message.startsWith(`On ${loaded.exercise.cases[0].name}:`) &&
      starter.message.endsWith("none came out.");
    assert.ok(!emitsNothing, "The starter emits nothing.");

    const listed = Object.entries(answers.wrong).map(([id, gaps]) => [id, { gaps, diagnosis: id }]);
    for (const [name, wrong] of [...listed, ...Object.entries(answers.unlisted ?? {})]) {
      const code = fillGaps(loaded.starter, wrong.gaps);
      const { passed, message, diagnosis, passage } = await attempt(name, code);
      assert.ok(!passed, `The wrong answer "${name}" passes.`);
      const said = `"${name}" is diagnosed as ${diagnosis?.id}: ${diagnosis?.message} ${message}`;
      assert.equal(diagnosis?.id, wrong.diagnosis, said);
      if (wrong.says) assert.match(diagnosis.message, wrong.says);
      assert.ok(anchorsOf(entry.chapterId).includes(passage), `${name}: no heading #${passage}.`);
    }
  });
}
