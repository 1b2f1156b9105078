// No wrong answer passes: a mutant fails, or `answers.ts` says why it is as good as the solution.
import assert from "node:assert/strict";
import { listExercises, loadExercise } from "../../../shared/course/exercises.ts";
import { testDevice } from "../../../shared/testing/gpu.ts";
import { LONG } from "../../../shared/testing/long.ts";
import { seededRandom } from "../../../shared/workbook/kit/random.ts";
import { grade } from "../../../shared/workbook/mod.ts";
import { isInSample, loadAnswers } from "../answers.ts";
import { type Mutant, mutantsOf } from "./mutate.ts";

/** The exercises are dealt out to this many test files, which run side by side. */
const PARTS = 4;

/** One mutant, the same on every run. */
function sample(mutants: Mutant[], seed: number): Mutant[] {
  const index = Math.floor(seededRandom(seed)(0, mutants.length));
  return mutants.slice(index, index + 1);
}

export async function testMutants(part: number): Promise<void> {
  for (const [index, entry] of listExercises().entries()) {
    if (index % PARTS !== part - 1) continue;
    const { equivalent } = await loadAnswers(entry);
    // An exercise asks for this test by listing its equivalent mutants, even if there are none.
    if (!equivalent) continue;
    Deno.test(`mutants of ${entry.id} ${entry.slug}`, async () => {
      const { exercise, ...files } = await loadExercise(entry);
      // Only passing matters here, and a diagnosis would run every known mistake.
      const bare = { ...exercise, mistakes: [], diagnose: undefined, example: undefined };
      const loaded = { ...files, exercise: bare };
      const all = mutantsOf(entry);
      for (const [name, reason] of Object.entries(equivalent)) {
        assert.ok(all.some((mutant) => mutant.name === name), `There is no mutant ${name}`);
        assert.ok(reason, `Say why this mutant is equivalent: ${name}`);
      }

      if (!LONG && !isInSample(entry.id)) return;
      const faults = [];
      for (const { name, code } of LONG ? all : sample(all, index + 1)) {
        const { passed, message } = await grade(await testDevice(), loaded, code, {
          pictures: false,
        });
        if (passed && !(name in equivalent)) faults.push(`It survives: ${name}`);
        if (LONG && !passed && name in equivalent) {
          faults.push(`It is not equivalent: ${name}\n  ${message}`);
        }
      }
      assert.ok(faults.length === 0, faults.join("\n"));
    });
  }
}
