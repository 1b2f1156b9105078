// `deno task grade`: grades a whole class from a folder or zip.
import { counted } from "../../counts.ts";
import { CourseError } from "../../errors.ts";
import { findChapter } from "../../course/catalog.ts";
import { shownPath } from "../../course/paths.ts";
import { readClass } from "../../course/submissions/mod.ts";
import { writeWhole } from "../../course/write.ts";
import { runCommand } from "../command.ts";
import { loadExercises } from "../learn/status.ts";
import { paragraphs } from "../learn/text.ts";
import { print, warn } from "../output.ts";
import { marksCsv } from "./csv.ts";
import { feedbackPage } from "./feedback.ts";
import { countMarks, gradeClass, type StudentMarks } from "./marks.ts";
import { chooseOutputs } from "./outputs.ts";
import { describeClass, describeIgnored, showProgress } from "./text.ts";
import { wrap } from "../wrap.ts";

function resultsOf({ student, marks }: StudentMarks): object[] {
  return marks.map(({ loaded: { id }, state, file = null, message, diagnosis = null }) => (
    { student, id, state, file, message, diagnosis }
  ));
}

await runCommand({
  name: "grade",
  summary: "Grades a folder or zip of many students' answers, as Moodle, Canvas or GitHub " +
    "Classroom deliver it, and writes the marks as CSV. Nothing in it is changed.",
  positionals: ["CLASS"],
  options: {
    chapter: { value: "N", help: "Grades only this chapter's exercises." },
    csv: { value: "FILE", help: "Where the marks go, in out/grades/ by default." },
    feedback: { value: "DIR", help: "Writes a page of feedback for each student." },
    json: { help: "Prints { results, ignored } and nothing else." },
  },
  async run({ positionals: [path], options: { csv, feedback, json, chapter: query } }) {
    const chapter = query === undefined ? undefined : findChapter(query);
    const exercises = await loadExercises(chapter ? [chapter] : undefined);
    const { students, ignored } = await readClass(path, exercises);
    if (students.length === 0) {
      const nobody = `There is no student's work in ${shownPath(path) || "."}.`;
      throw new CourseError(paragraphs(nobody, describeIgnored(ignored)));
    }
    const names = students.map(({ name }) => name);
    const outputs = chooseOutputs(path, names, { csv, feedback, chapter });

    warn(`Grading ${counted(students.length, "student")}…`);
    const graded = await gradeClass(students, exercises, {
      pictures: feedback !== undefined,
      onGraded: showProgress,
    });
    const marks = graded.flatMap(({ marks }) => marks);
    for (const note of new Set(marks.flatMap(({ note }) => note ?? []))) warn(note);

    writeWhole(outputs.csv, marksCsv(graded, exercises), { option: "--csv" });
    for (const [index, page] of outputs.pages.entries()) {
      writeWhole(page, await feedbackPage(graded[index]), { option: "--feedback" });
    }
    const written = `Marks: ${shownPath(outputs.csv)}` +
      (feedback ? `\nFeedback: ${shownPath(feedback) || "."}` : "");
    if (json) warn(written);
    await print([
      json
        ? JSON.stringify({ results: graded.flatMap(resultsOf), ignored })
        : wrap(paragraphs(describeClass(graded, ignored), written)),
      "\n",
    ]);
    return countMarks(marks, "ungraded") > 0 ? 1 : 0;
  },
});
