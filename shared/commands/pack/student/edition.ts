// Writes the student edition: the course with no solution, explanation or test answer in it.
import { isUtf8 } from "node:buffer";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { gunzipSync } from "fflate";
import { ROOT } from "../../../course/catalog.ts";
import { type ExerciseEntry, listExercises, loadExercise } from "../../../course/exercises.ts";
import { openDenoGpu } from "../../../course/machine/adapter.ts";
import { endWithCommand } from "../../../course/machine/signals.ts";
import { writeWhole } from "../../../course/write.ts";
import { CourseError } from "../../../errors.ts";
import { decodeText } from "../../../import/text.ts";
import type { Exercise, LoadedExercise } from "../../../workbook/exercise.ts";
import { encodeRecording, RECORDING_FILE } from "../../../workbook/recording.ts";
import { messageOf } from "../../../workbook/reference.ts";
import { courseFiles } from "../course-files.ts";
import { Secrets } from "./leaks.ts";
import { record } from "./record.ts";
import { ANSWER_FILE, IN_EXERCISES, selectFiles } from "./select.ts";
import { type Sources, stripAnswers } from "./strip.ts";
import { say } from "../../output.ts";

type CourseExercise = ExerciseEntry & LoadedExercise;

/** Gives a folder that lasts until the command ends. */
export async function writeStudentEdition(): Promise<string> {
  const exercises = await Promise.all(listExercises().map(loadExercise));
  const files = new Map(
    courseFiles(ROOT).map((path) => [path, Deno.readFileSync(join(ROOT, path))]),
  );
  const original: Sources = new Map([...files].map(([path, bytes]) => [path, textOf(bytes)]));
  const secrets = new Secrets(exercises, original);

  const stripped = stripAnswers(
    new Map([...original].filter(([path]) => describesExercise(path))),
    exercises.flatMap(({ exercise: { explanation = "", mistakes } }) => [
      explanation,
      ...mistakes.flatMap(({ gaps = [] }) => gaps),
    ]),
  );
  const texts = new Map([...original, ...stripped]);
  const leakIn = (path: string): string | undefined =>
    ANSWER_FILE.test(path)
      ? "an answer, and something imports or shows it"
      : secrets.foundIn(texts.get(path)!);
  const kept = selectFiles([...files.keys()], texts, (path) => leakIn(path) !== undefined);
  refuse(kept.map((path) => leakIn(path) && `${path} holds ${leakIn(path)}`));

  const root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "student-edition-" }));
  addEventListener("unload", () => rmSync(root, { recursive: true, force: true }));
  const write = (path: string, contents: Uint8Array | string): void =>
    writeWhole(join(root, path), contents, { generated: true });
  const changed = kept.filter((path) => texts.get(path) !== original.get(path));
  for (const path of kept) {
    write(path, changed.includes(path) ? texts.get(path)! : files.get(path)!);
  }
  if (changed.length > 0) await runDenoIn(root, ["fmt", "--quiet", ...changed]);
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"), "junction");
  refuse(await Promise.all(exercises.map((loaded) => faultAfterStripping(root, loaded))));

  for (const [path, bytes] of await recordAll(exercises)) {
    const leak = secrets.foundIn(textOf(gunzipSync(bytes)));
    refuse([
      leak && `The results in ${path} hold ${leak}; set recordable: false in that exercise.`,
    ]);
    write(path, bytes);
  }
  return root;
}

/** Throws what Deno says if it fails. */
export async function runDenoIn(cwd: string, args: string[]): Promise<void> {
  const command = new Deno.Command(Deno.execPath(), { args, cwd, stdout: "null", stderr: "piped" });
  const { success, stderr } = await endWithCommand(command.spawn()).output();
  if (success) return;
  const said = stripVTControlCharacters(new TextDecoder().decode(stderr)).trim();
  throw new CourseError(`In the student edition: ${said}`);
}

function textOf(bytes: Uint8Array): string {
  const isUtf16 = bytes[0] + bytes[1] === 0xff + 0xfe;
  return isUtf8(bytes) || isUtf16 ? decodeText(bytes) : "";
}

function describesExercise(path: string): boolean {
  return IN_EXERCISES.test(path) && path.endsWith(".ts") && !ANSWER_FILE.test(path) &&
    !path.endsWith("/starter.ts");
}

function refuse(findings: (string | undefined)[]): void {
  const faults = findings.filter(Boolean);
  if (faults.length === 0) return;
  throw new CourseError(["No student edition was made.", ...faults].join("\n"));
}

/** Loads the exercise as a student will, which shows what reading its source cannot. */
async function faultAfterStripping(
  root: string,
  { folder, exercise: before }: CourseExercise,
): Promise<string | undefined> {
  const path = `${folder}/exercise.ts`;
  let after: Exercise;
  try {
    after = (await import(pathToFileURL(join(root, path)).href)).default;
  } catch (error) {
    return `${path} does not load without its answers: ${messageOf(error)}`;
  }
  if (after.explanation || after.mistakes.some(({ edits, gaps }) => edits || gaps)) {
    return `${path} still has an explanation, edits or gaps; write each as a property of an ` +
      "object, in a file under exercises/.";
  }
  if (dataOf(after) !== dataOf(before)) {
    return `${path} is another exercise without its answers; rename any other field that is ` +
      "called explanation, edits or gaps.";
  }
}

/** All but the answers, and the functions, as those of two modules are never equal. */
function dataOf({ explanation: _, mistakes, ...rest }: Exercise): string {
  return JSON.stringify([rest, mistakes.map(({ id, message, passage }) => [id, message, passage])]);
}

/** By path. Says how each exercise will be checked. */
async function recordAll(exercises: CourseExercise[]): Promise<Map<string, Uint8Array>> {
  const recordings = new Map<string, Uint8Array>();
  const outcomes: { id: string; line: string }[] = [];
  const { device } = await openDenoGpu();
  for (const loaded of exercises) {
    const { id, folder, solution, recording } = loaded;
    const result = solution === undefined
      ? await recording?.() ?? "are not known, as there is no solution"
      : await record(device, { ...loaded, solution });
    if (typeof result === "string") {
      outcomes.push({ id, line: `Left to the teacher's copy, as the results ${result}` });
    } else {
      outcomes.push({ id, line: "Checked against recorded results" });
      recordings.set(`${folder}/${RECORDING_FILE}`, await encodeRecording(result));
    }
  }
  device.destroy();
  for (const [line, group] of Map.groupBy(outcomes, ({ line }) => line)) {
    say(`${line}: ${group.map(({ id }) => id).join(", ")}`);
  }
  return recordings;
}
