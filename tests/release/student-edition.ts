// What the tests of the student edition share.
import { readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, unzipSync } from "fflate";
import { ROOT } from "../../shared/course/catalog.ts";
import { outputOf, task } from "../commands/task.ts";
import { ts } from "../commands/toy-course.ts";
import { COURSE } from "./pack.ts";

/** The texts of `ownExercise` that no student may see. The first is its solution. */
export const OWN_SECRETS = [
  "return x + x + x + Math.cbrt(1331);",
  "Eleven is the cube root of that number.",
  "return x + x + x + 0;",
  "Math.cbrt(1331)",
  "return 11 + 3 * x;",
];

/** A teacher's exercise, with its answers in constants, a helper's arguments and a second file. */
export function ownExercise(folder: string, passage = "own"): Record<string, string> {
  const [solution, explanation, gap, edited, right] = OWN_SECRETS;
  return {
    [`${folder}/starter.ts`]: ts("return x;"),
    [`${folder}/solution.ts`]: ts(solution),
    [`${folder}/solution-old.txt`]: right,
    [`${folder}/answers.ts`]: `export default { right: [["${right}"]], wrong: {} };`,
    [`${folder}/why.ts`]: `export const WHY = "${explanation}";`,
    [`${folder}/exercise.ts`]: `
      import type { Exercise } from "../../../../shared/workbook/kit/mod.ts";
      import { WHY as explanation } from "./why.ts";
      const ROOT = "${edited}";
      const mistake = (id: string, gap: string, message: string) =>
        ({ id, message, passage: "${passage}", gaps: [gap] });
      export default {
        title: "Own", kind: "complete", task: "Triple it, and more.", hints: ["A.", "B.", "C."],
        explanation,
        cases: [{ name: "seven", x: 7 }, { name: "two", x: 2 }],
        mistakes: [
          mistake("no-constant", "${gap}", "You left out the constant."),
          { id: "ten", message: "That is ten.", passage: "${passage}", edits: { [ROOT]: "10" } },
        ],
        run: (answer, { x }) => answer.call<number>("twice", x),
        compare: (got, expected) => got === expected ? undefined : "it differs.",
        picture: (x) => ({ width: 9, height: 5, data: new Uint8Array(180).fill(x) }),
      } satisfies Exercise<{ name: string; x: number }, number>;`,
  };
}

/** Packs `course`, which borrows the installed packages, and unpacks the archive in `out`. */
export async function unpackStudentEdition(
  course: string,
  out: string,
): Promise<{ root: string; said: string }> {
  const said = outputOf(await task(["pack", "--student", "--out", out], { root: course }));
  const root = join(out, `${COURSE}-student`);
  for (const [path, bytes] of Object.entries(unzipSync(Deno.readFileSync(`${root}.zip`)))) {
    Deno.mkdirSync(dirname(join(out, path)), { recursive: true });
    Deno.writeFileSync(join(out, path), bytes);
  }
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"), "junction");
  return { root, said };
}

/** Every file of a folder as text, recordings and zips unpacked, by its path from there. */
export function textsIn(folder: string, path = ""): Map<string, string> {
  const entries = readdirSync(join(folder, path), { withFileTypes: true });
  return new Map(
    entries.filter((entry) => !entry.isSymbolicLink()).flatMap((entry) => {
      if (entry.isDirectory()) return [...textsIn(folder, `${path}${entry.name}/`)];
      return unpack(path + entry.name, Deno.readFileSync(join(folder, path, entry.name)));
    }),
  );
}

function unpack(path: string, bytes: Uint8Array): [string, string][] {
  if (path.endsWith(".zip")) {
    return Object.entries(unzipSync(bytes))
      .flatMap(([name, member]) => unpack(`${path}/${name}`, member));
  }
  return [[path, new TextDecoder().decode(/\.(bin|tgz)$/.test(path) ? gunzipSync(bytes) : bytes)]];
}
