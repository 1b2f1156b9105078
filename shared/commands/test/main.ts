// `deno task test`: runs all the tests, or one chapter's, and grades a student's answers.
import { existsSync } from "node:fs";
import { findChapter } from "../../course/catalog.ts";
import { runCommand } from "../command.ts";
import { shownPath } from "../../course/paths.ts";
import { assessAll, countOf, type ExerciseStatus, loadExercises } from "../learn/status.ts";
import { describeCounts, listStatuses, paragraphs, printable, reportCheck } from "../learn/text.ts";
import { USUAL_WORK, WorkFolder } from "../learn/work-folder.ts";
import { CODE_FOLDERS, isTest, typeScriptIn } from "../../course/project.ts";
import { checkOutput, type WriteOptions, writeWhole } from "../../course/write.ts";
import { CourseError, UsageError } from "../../errors.ts";
import { junitReport } from "./junit.ts";
import { runTests } from "./run.ts";
import { answerSuite, reportedSuites, tally } from "./tally.ts";
import { wrap } from "../wrap.ts";
import { say } from "../output.ts";

/** A report may have any name but code's, and replaces nothing but another report. */
function checkReportPath(path: string, options: WriteOptions): void {
  const { file } = checkOutput(path, options);
  const mayReplace = /\.xml$/i.test(file) || !existsSync(file) ||
    /^(<\?xml|$)/.test(Deno.readTextFileSync(file));
  if (mayReplace && !/\.(wgsl|ts)$/i.test(file)) return;
  throw new UsageError(`${path} is not a report, so --junit will not write it; name an .xml file.`);
}

async function gradeAnswers(
  work: WorkFolder,
  strict: boolean,
  chapter?: string,
): Promise<ExerciseStatus[]> {
  const statuses = await assessAll(work, await loadExercises(chapter ? [chapter] : undefined));
  if (statuses.length === 0) return [];
  const reports = statuses.map((status) => reportCheck(work, status));
  const ignored = work.path === USUAL_WORK ? [] : work.ignored;
  const advice = strict
    ? "With --strict, one that is to do fails."
    : "`deno task learn` starts the next.";
  console.log(paragraphs(
    ...reports.filter((_, index) =>
      ["failing", "ungraded", "deferred"].includes(statuses[index].state)
    ),
    wrap(printable(ignored.map(({ file, reason }) => `Ignored ${file}: ${reason}.`).join("\n"))),
    `Answers in ${shownPath(work.path) || "."}:\n${listStatuses(work, statuses)}`,
    wrap(describeCounts(statuses) + (countOf(statuses, "todo") > 0 ? ` ${advice}` : "")),
  ));
  return statuses;
}

await runCommand({
  name: "test",
  summary: "Runs the tests of one chapter (3, 03 or normal-drawing) and grades its exercises.\n" +
    "With no chapter, runs every test, and grades only if given --strict or --work.",
  positionals: ["[CHAPTER]"],
  options: {
    long: { help: "Tries every case of each sweep, not a sample." },
    strict: { help: "Fails an exercise that is still to do." },
    work: { value: "DIR", help: "The folder or zip of answers, work/ by default." },
    junit: { value: "FILE", help: "Writes the results as JUnit XML." },
  },
  async run({ positionals: [query], options: { long, strict, work: folder, junit } }) {
    const chapter = query === undefined ? undefined : findChapter(query);
    const folders = chapter ? [`chapters/${chapter}`] : CODE_FOLDERS;
    const files = typeScriptIn(folders).filter(isTest);
    if (files.length === 0) throw new CourseError(`There are no tests in ${folders.join(", ")}.`);
    const work = chapter || strict || folder ? new WorkFolder(folder) : undefined;
    if (folder) work!.mustExist();
    await work?.search();
    const inputs = junit ? (work ?? new WorkFolder()).answerFiles() : [];
    const writing = { inputs, option: "--junit" };
    if (junit) checkReportPath(junit, writing);

    const tests = await runTests(files, long);
    const answers = answerSuite(work ? await gradeAnswers(work, strict, chapter) : [], strict);
    const { line, succeeded } = tally(tests, answers);
    say(line);
    if (junit) writeWhole(junit, junitReport(reportedSuites(tests, answers)), writing);
    return succeeded ? 0 : 1;
  },
});
