// `deno task learn`: walks a student through the exercises.
import { UsageError } from "../../errors.ts";
import { type Arguments, runCommand } from "../command.ts";
import { shownPath } from "../../course/paths.ts";
import { findExercise, loadExercise } from "../../course/exercises.ts";
import { print, warn } from "../output.ts";
import {
  assess,
  assessAll,
  type CourseExercise,
  type ExerciseStatus,
  isDone,
  loadExercises,
  recallStatus,
} from "./status.ts";
import {
  describeCounts,
  describeHints,
  describeProgress,
  describeSolution,
  describeTask,
  heading,
  learnCommand,
  listStatuses,
  paragraphs,
  reportCheck,
} from "./text.ts";
import { Watcher } from "./watch.ts";
import { WorkFolder } from "./work-folder.ts";
import { wrap } from "../wrap.ts";

const OPTIONS = {
  hint: { help: "Shows one more of the three hints each time." },
  solution: { help: "Shows the solution and its explanation. Your file stays as it is." },
  reset: { help: "Starts the exercise again, and keeps your old file beside the new one." },
  list: { help: "Lists every exercise with its state." },
  json: { help: "With --list, prints [{ id, title, state, file }] and nothing else." },
  work: { value: "DIR", help: "The folder of answers, work/ by default. A zip is only checked." },
} as const;

const ACTIONS = ["hint", "solution", "reset", "list"] as const;
type Action = typeof ACTIONS[number];

function chooseAction({ options, positionals }: Arguments<typeof OPTIONS>): Action | undefined {
  const [action, another] = ACTIONS.filter((name) => options[name]);
  if (another) throw new UsageError(`Give --${action} or --${another}, not both.`);
  if (options.json && action !== "list") throw new UsageError("--json goes with --list.");
  if (action === "list" && positionals.length > 0) {
    throw new UsageError(`--list shows every exercise; leave out "${positionals[0]}".`);
  }
  return action;
}

function show(...parts: Parameters<typeof paragraphs>): Promise<void> {
  return print([paragraphs(...parts), "\n"]);
}

function showProgress(text: string): void {
  if (Deno.stderr.isTerminal()) warn(text);
}

/** The first exercise with work left. Of the answers before it, grades only those that are new. */
async function findNext(work: WorkFolder, course: ExerciseStatus[]): Promise<number | undefined> {
  for (const [index, { loaded, state }] of course.entries()) {
    if (state === "unchecked") {
      showProgress(`Checking ${loaded.id}, which is new or has changed…`);
      course[index] = await assess(work, loaded);
    }
    if (!isDone(course[index].state)) return index;
  }
}

async function list(work: WorkFolder, json: boolean): Promise<void> {
  if (work.exists()) showProgress("Checking your answers…");
  const statuses = await assessAll(work, await loadExercises());
  if (!json) return await show(listStatuses(work, statuses), wrap(describeCounts(statuses)));
  const entries = statuses.map(({ loaded: { id, exercise: { title } }, state, file }) => (
    { id, title, state, file }
  ));
  await show(JSON.stringify(entries));
}

function act(work: WorkFolder, loaded: CourseExercise, action: Exclude<Action, "list">): string {
  switch (action) {
    case "hint": {
      const count = work.takeHint(loaded);
      const more = count < loaded.exercise.hints.length && "Run this again for the next hint.";
      return paragraphs(heading(loaded), describeHints(loaded, count), more);
    }
    case "solution":
      return describeSolution(loaded);
    case "reset": {
      const kept = work.reset(loaded);
      return wrap([
        `${shownPath(work.fileOf(loaded))} is the starter again.`,
        ...kept ? [`Your old answer is in ${shownPath(kept)}.`] : [],
        `Go on with: ${learnCommand(work, loaded)}`,
      ].join("\n"));
    }
  }
}

/** `course` has the status of every exercise, if it took that to find this one. */
async function checkOnce(
  work: WorkFolder,
  loaded: CourseExercise,
  course?: ExerciseStatus[],
): Promise<number> {
  work.start(loaded);
  await print([describeTask(loaded, work.fileOf(loaded)), "\n\n"]);
  const index = course?.findIndex((known) => known.loaded === loaded) ?? -1;
  const status = course?.[index].grading ? course[index] : await assess(work, loaded);
  await show(reportCheck(work, status), course && describeProgress(course.with(index, status)));
  return ["failing", "ungraded"].includes(status.state) ? 1 : 0;
}

await runCommand({
  name: "learn",
  summary: "Starts the next exercise, or the one named (3.2), and checks it on every save.\n" +
    "Where standard input is no terminal, checks once.",
  positionals: ["[EXERCISE]"],
  options: OPTIONS,
  async run(given) {
    const action = chooseAction(given);
    const [query] = given.positionals;
    const named = query === undefined ? undefined : await loadExercise(findExercise(query));
    const work = new WorkFolder(given.options.work);
    if (action === "list" && given.options.work) work.mustExist();
    await work.search();
    if (action === "list") return await list(work, given.options.json);

    const watches = !action && !work.isZip && Deno.stdin.isTerminal();
    if (named && !watches) {
      return action ? await show(act(work, named, action)) : await checkOnce(work, named);
    }

    const course = (await loadExercises()).map((loaded) => recallStatus(work, loaded));
    const index = named
      ? course.findIndex(({ loaded }) => loaded.id === named.id)
      : await findNext(work, course);
    if (index === undefined) {
      const done = course.every(({ state }) => state === "passed")
        ? "has passed"
        : "has passed or is left to your teacher";
      const end = `Every exercise ${done}. Name one to go back to it.`;
      return await show(describeProgress(course), wrap(end));
    }
    if (watches) return await new Watcher(work, course, index).run();
    const { loaded } = course[index];
    return action ? await show(act(work, loaded, action)) : await checkOnce(work, loaded, course);
  },
});
