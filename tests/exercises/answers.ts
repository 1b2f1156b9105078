import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../shared/course/catalog.ts";
import type { ExerciseEntry } from "../../shared/course/exercises.ts";
import type { Answers } from "../../shared/workbook/exercise.ts";

/** The test answers in an exercise's `answers.ts`. */
export async function loadAnswers({ folder }: ExerciseEntry): Promise<Answers> {
  return (await import(pathToFileURL(join(ROOT, folder, "answers.ts")).href)).default;
}

/**
 * Whether an exercise gets the slower checks in a short run: one each of a geometry shader, a
 * fragment shader and TypeScript, and any that has been added to the course's 35.
 */
export function isInSample(id: string): boolean {
  return ["1.1", "4.3", "7.2"].includes(id) || !/^[1-7]\.[1-5]$/.test(id);
}
