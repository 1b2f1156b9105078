// A chapter's exercises, which read whole without a script. client/exercise/ adds the editor.
import type { ExerciseEntry } from "../../../shared/course/exercises.ts";
import { CourseError } from "../../../shared/errors.ts";
import type { Kind, LoadedExercise } from "../../../shared/workbook/exercise.ts";
import { linkToSource } from "../excerpts.ts";
import { escapeHtml } from "../html.ts";
import { sideBySide } from "../listing-html.ts";
import { listFile } from "../source-files.ts";
import { type Block, chapterOf } from "./block.ts";

const KINDS: Record<Kind, string> = {
  complete: "Complete it",
  debug: "Find the bug",
  port: "Port it",
  challenge: "Challenge",
  build: "Build it",
};

export function exercises(block: Block): string {
  const { id } = chapterOf(block);
  const { exercises = [] } = block.page.source;
  if (block.lines.length > 0) {
    throw new CourseError(`An exercises block is empty: it shows chapters/${id}/exercises/.`);
  }
  return `<div class="workbook">
${exercises.map((loaded) => section(loaded, block)).join("")}</div>\n`;
}

function section(loaded: ExerciseEntry & LoadedExercise, block: Block): string {
  const { markdown } = block;
  const { id, fileName, folder, language, solution, exercise } = loaded;
  const anchor = `exercise-${id.replace(".", "-")}`;
  const listing = (name: string, label: string): string => {
    const file = `${folder}/${name}.${language}`;
    const origin = { ...block, id: anchor };
    return sideBySide([linkToSource(listFile(file), label, { page: file }, origin)]);
  };
  // Each hint holds the next, so they come one at a time.
  const hints = exercise.hints.reduceRight(
    (later, hint, i) =>
      `<details class="exercise-hint"><summary>Hint ${i + 1} of ${exercise.hints.length}</summary>
${markdown(hint)}${later}</details>`,
    "",
  );
  const answer = solution === undefined
    ? `<p class="exercise-no-solution">This copy of the course has no solution to this exercise.</p>`
    : `<details class="exercise-solution"><summary>Solution</summary>
${markdown(exercise.explanation ?? "")}${listing("solution", `solution.${language}`)}</details>`;
  return `<section class="exercise" id="${anchor}" data-id="${id}" ` +
    `data-file="${escapeHtml(fileName)}" aria-labelledby="${anchor}-title">
<header><p class="eyebrow">Exercise ${id} · ${KINDS[exercise.kind]}</p>
<h3 id="${anchor}-title">${escapeHtml(exercise.title)}</h3></header>
<div class="exercise-task">${markdown(exercise.task)}</div>
<p class="exercise-start"><span>In a terminal: <code>deno task learn ${id}</code></span></p>
<div class="exercise-starter">${listing("starter", fileName)}</div>
${hints}
${answer}
</section>\n`;
}
