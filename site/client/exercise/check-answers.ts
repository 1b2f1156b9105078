// Checks answers, and stores their results.
import { counted } from "../../../shared/counts.ts";
import { NoAdapterError } from "../../../shared/gpu/device.ts";
import type { LoadedExercise, Verdict } from "../../../shared/workbook/exercise.ts";
import { stateOfVerdict } from "../../../shared/workbook/verdict.ts";
import type { Answers } from "./answers.ts";
import { check } from "./checker.ts";
import { stateOf } from "./progress.ts";

/** A check that does not finish rejects, and stores nothing. */
export async function checkAnswer(
  answers: Answers,
  loaded: LoadedExercise,
  code: string,
  { pictures } = { pictures: true },
): Promise<Verdict> {
  const verdict = await check(loaded, code, pictures);
  answers.mark(loaded.fileName, code, { result: stateOfVerdict(verdict) });
  return verdict;
}

/** Checks every answer that has no result, as after loading some. Gives what to tell the reader. */
export async function checkUnchecked(answers: Answers, all: LoadedExercise[]): Promise<string> {
  // All are read first: code that arrives during the checks has not been asked for.
  const waiting = all.map((loaded) => ({ loaded, saved: answers.get(loaded.fileName) }))
    .filter(({ saved }) => stateOf(saved) === "unchecked");
  if (waiting.length === 0) return "No answer in this chapter is waiting for a check.";
  const unfinished: string[] = [];
  const counts = { passed: 0, failing: 0, deferred: 0 };
  for (const { loaded, saved } of waiting) {
    try {
      const verdict = await checkAnswer(answers, loaded, saved!.work, { pictures: false });
      counts[stateOfVerdict(verdict)]++;
    } catch (error) {
      if (error instanceof NoAdapterError) {
        return "Without WebGPU, answers are checked in a terminal. Open one to see how.";
      }
      unfinished.push(`The check of ${loaded.id} did not finish. ${(error as Error).message}`);
    }
  }
  const checked = counted(waiting.length - unfinished.length, "answer");
  const deferred = counts.deferred > 0 ? `, ${counts.deferred} left to your teacher` : "";
  return [`Checked ${checked}: ${counts.passed} passed${deferred}.`, ...unfinished].join("\n");
}
