// What `learn` and `test` say about exercises.
import { join } from "node:path";
import type { LoadedExercise } from "../../workbook/exercise.ts";
import { ROOT } from "../../course/catalog.ts";
import { quoted } from "../command-line.ts";
import { columns } from "../output.ts";
import { shownPath } from "../../course/paths.ts";
import { describeExample } from "./example.ts";
import { drawPictures, savePictures } from "./pictures.ts";
import { countOf, type ExerciseStatus, type State } from "./status.ts";
import { USUAL_WORK, type WorkFolder } from "./work-folder.ts";
import { hanging, widthOf, wrap } from "../wrap.ts";

const STATES: Record<State, { label: string; mark: string; style: number }> = {
  todo: { label: "to do", mark: "·", style: 2 },
  failing: { label: "failing", mark: "✗", style: 31 },
  passed: { label: "passed", mark: "✓", style: 32 },
  ungraded: { label: "ungraded", mark: "?", style: 33 },
  deferred: { label: "deferred", mark: "→", style: 36 },
  unchecked: { label: "waiting", mark: "○", style: 2 },
};

const BOLD = 1;

function styled(style: number, text: string): string {
  return Deno.noColor || !Deno.stdout.isTerminal() ? text : `\x1b[${style}m${text}\x1b[0m`;
}

/** An answer's words are shown, never obeyed: a terminal takes control characters as commands. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\ufffe\uffff]/gu, "\ufffd");
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function heading({ id, exercise }: LoadedExercise): string {
  return styled(BOLD, wrap(`${id} ${exercise.title}`));
}

function lessonOf({ chapterId }: LoadedExercise): string {
  return shownPath(join(ROOT, "chapters", chapterId, "lesson.md"));
}

/** The command for one exercise, as it can be pasted into a shell. */
export function learnCommand(work: WorkFolder, { id }: LoadedExercise): string {
  if (work.path === USUAL_WORK || work.isZip) return `deno task learn ${id}`;
  return `deno task learn ${id} --work ${quoted(shownPath(work.path) || ".")}`;
}

export function describeTask(loaded: LoadedExercise, file: string): string {
  return paragraphs(
    heading(loaded),
    wrap(loaded.exercise.task.trim()),
    `Open ${styled(BOLD, printable(shownPath(file)))}\nLesson: ${lessonOf(loaded)}`,
  );
}

export function describeHints({ exercise: { hints } }: LoadedExercise, count: number): string {
  return paragraphs(
    ...hints.slice(0, count).map((hint, index) =>
      wrap(`${styled(BOLD, `Hint ${index + 1} of ${hints.length}:`)} ${hint.trim()}`)
    ),
  );
}

export function describeSolution(loaded: LoadedExercise): string {
  const solution = loaded.solution?.trim() ??
    wrap("This copy of the course has no solution to this exercise. There are hints: use --hint.");
  return paragraphs(heading(loaded), solution, wrap(loaded.exercise.explanation?.trim() ?? ""));
}

/** With its folder, the place of an error can be clicked. */
function withFolder(message: string, { loaded, file }: ExerciseStatus): string {
  return message.replace(
    /^\S+(?=:\d+:\d+)/gm,
    (name) => name === loaded.fileName ? shownPath(file) : name,
  );
}

/** Why an answer is ungraded, in plain text. */
export function describeTrouble(status: ExerciseStatus): string {
  return printable(withFolder(status.trouble!, status));
}

/** Why an answer fails, in plain text. */
export function describeFailure(
  status: ExerciseStatus,
  width: number = Infinity,
): string {
  const { loaded, grading } = status;
  const { verdict: { message, diagnosis, example, passage }, printed } = grading!;
  return printable(paragraphs(
    diagnosis && !message.includes(diagnosis.message) && wrap(diagnosis.message, width),
    wrap(withFolder(message, status), width),
    example && describeExample(example, width),
    passage && `Read ${lessonOf(loaded)}#${passage}`,
    printed && `Printed while it ran:\n${printed.trimEnd()}`,
  ));
}

/** The outcome of a check. Saves its pictures, and draws them if it can. */
export function reportCheck(work: WorkFolder, status: ExerciseStatus): string {
  const others = describeOthers(work, status.loaded);
  return paragraphs(describeOutcome(work, status), others && wrap(`Not checked: ${others}`));
}

function describeOthers(work: WorkFolder, loaded: LoadedExercise): string {
  return printable(work.others(loaded).map(shownPath).join(", "));
}

function describeOutcome(work: WorkFolder, status: ExerciseStatus): string {
  const { loaded, state, code } = status;
  const { mark, style } = STATES[state];
  const headline = (text: string): string => styled(style, `${mark} ${loaded.id} ${text}`);
  // The pictures of the last real verdict stay.
  if (state === "ungraded") {
    return paragraphs(headline("is ungraded."), wrap(describeTrouble(status)));
  }
  const saved = printable(savePictures(status));
  if (state === "passed") return wrap(paragraphs(headline("passed."), status.grading?.note));
  if (state === "deferred") {
    const { verdict, note } = status.grading!;
    const left = headline("is left to your teacher.");
    return paragraphs(drawPictures(status), wrap(paragraphs(left, verdict.message, note, saved)));
  }
  if (state === "failing") {
    return paragraphs(
      drawPictures(status),
      headline("is failing."),
      describeFailure(status, widthOf()),
      wrap([saved, `For a hint: ${learnCommand(work, loaded)} --hint`].filter(Boolean).join("\n")),
    );
  }
  const file = code === undefined ? "is missing" : "is still the starter";
  return wrap(headline(`is to do: its file ${file}.`));
}

export function listStatuses(work: WorkFolder, statuses: ExerciseStatus[]): string {
  return columns(statuses.map(({ loaded, state }) => {
    const { mark, label, style } = STATES[state];
    const others = describeOthers(work, loaded);
    const note = others && ` (not checked: ${others})`;
    return [
      `${loaded.id}  ${styled(style, `${mark} ${label.padEnd(8)}`)}`,
      loaded.exercise.title + note,
    ];
  }));
}

export function describeCounts(statuses: ExerciseStatus[]): string {
  const counts = (["passed", "failing", "todo", "deferred", "ungraded"] as const)
    .filter((state) => !["deferred", "ungraded"].includes(state) || countOf(statuses, state) > 0)
    .map((state) => `${countOf(statuses, state)} ${STATES[state].label}`);
  return `Exercises: ${counts.join(", ")}.`;
}

export function stateMark(state: State): string {
  return styled(STATES[state].style, STATES[state].mark);
}

/** A mark for each exercise, grouped by chapter. */
export function describeProgress(statuses: ExerciseStatus[]): string {
  const chapters = Map.groupBy(statuses, ({ loaded }) => loaded.chapterId).values();
  const marks = [...chapters].map((chapter) =>
    chapter.map(({ state }) => stateMark(state)).join("")
  );
  const passed = `${countOf(statuses, "passed")} of ${statuses.length} passed`;
  const waiting = countOf(statuses, "unchecked");
  return hanging(
    "Progress: ",
    `${marks.join(" ")}  ${passed}${waiting ? `, ${waiting} waiting` : ""}`,
  );
}
