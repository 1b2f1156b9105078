// `deno task new`: writes a chapter's from-scratch program as a project of the student's own.
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { findChapter } from "../../course/catalog.ts";
import { parseStep, projectFiles, readFromScratch } from "../../course/from-scratch.ts";
import { shownPath, userPath } from "../../course/paths.ts";
import { writeWhole } from "../../course/write.ts";
import { UsageError } from "../../errors.ts";
import { countSteps } from "../../from-scratch/steps.ts";
import { runCommand } from "../command.ts";
import { columns, say } from "../output.ts";

/** A file manager leaves these in a folder that looks empty. */
const UNSEEN = /^(\.DS_Store|Thumbs\.db|desktop\.ini)$/;

function checkEmpty(folder: string): void {
  if (!existsSync(folder)) return;
  const refuse = (why: string): UsageError =>
    new UsageError(`${shownPath(folder) || "."} ${why}; name a new or empty folder.`);
  if (!statSync(folder).isDirectory()) throw refuse("is a file");
  const found = readdirSync(folder).find((name) => !UNSEEN.test(name));
  if (found) throw refuse(`already holds ${found}`);
}

/** All the files or none, so that the same command can be given again. */
function writeProject(folder: string, files: Record<string, string>): void {
  const written: string[] = [];
  try {
    for (const [name, text] of Object.entries(files)) {
      writeWhole(join(folder, name), text);
      written.push(join(folder, name));
    }
  } catch (error) {
    for (const path of written) rmSync(path, { force: true });
    throw error;
  }
}

await runCommand({
  name: "new",
  summary:
    "Writes a chapter's from-scratch program into a new or empty folder, as a project that " +
    "needs nothing of the course.",
  positionals: ["CHAPTER", "DIR"],
  options: {
    step: { value: "K", help: "The program as it is at that step. By default, the last." },
    json: { help: "Prints { folder, files, step, steps } and nothing else." },
  },
  run({ positionals: [query, given], options }) {
    const program = readFromScratch(`chapters/${findChapter(query)}/from-scratch`);
    const [step, steps] = [parseStep(program, options.step), countSteps(program)];
    const folder = userPath(given);
    checkEmpty(folder);
    const files = projectFiles(program, step);
    writeProject(folder, files);
    if (options.json) {
      return console.log(JSON.stringify({ folder, files: Object.keys(files), step, steps }));
    }
    say(
      `Wrote step ${step} of ${steps} in ${shownPath(folder) || "."}. Start with main.ts. ` +
        "In that folder:\n" +
        columns([["deno task render", "writes picture.png"], [
          "deno task dev",
          "shows it live in a browser",
        ]]),
    );
  },
});
