// The course as a zip archive.
import { join } from "node:path";
import { type ZipOptions, type Zippable, zipSync } from "fflate";
import config from "../../../deno.json" with { type: "json" };
import { ROOT } from "../../course/catalog.ts";
import { listExercises } from "../../course/exercises.ts";
import { courseFiles } from "./course-files.ts";

/** Not read from the disk, because Windows keeps no such bit. */
const EXECUTABLES = ["course", ".ci/run"];

/** The zip format's number for the system whose file modes an entry carries. */
const UNIX = 3;

/** Fixed, so that the same files give the same bytes. */
const DATE = new Date(2026, 0, 1, 12);

/** `root` holds the course, or an edition of it, whose name ends in `suffix`. */
export function packCourse(
  root: string = ROOT,
  suffix: string = isStudentEdition() ? "-student" : "",
): { name: string; bytes: Uint8Array } {
  const folder = `missing-stages-${config.version}${suffix}`;
  const entries: Zippable = {};
  for (const path of courseFiles(root)) {
    entries[`${folder}/${path}`] = [Deno.readFileSync(join(root, path)), attributesOf(path)];
  }
  return { name: `${folder}.zip`, bytes: zipSync(entries, { mtime: DATE }) };
}

function isStudentEdition(): boolean {
  const exercises = listExercises();
  return exercises.length > 0 && exercises.every(({ solution }) => solution === undefined);
}

function attributesOf(path: string): ZipOptions {
  const mode = EXECUTABLES.includes(path) ? 0o100755 : 0o100644;
  return { os: UNIX, attrs: mode << 16 };
}
