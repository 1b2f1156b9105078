// What `grade` says in the terminal.
import { counted } from "../../counts.ts";
import type { Ignored } from "../../course/submissions/mod.ts";
import { describeMarks, type Mark, type StudentMarks } from "./marks.ts";
import { paragraphs, printable, stateMark } from "../learn/text.ts";
import { hanging } from "../wrap.ts";

/** A name may hold a line break, which must not pass for a line of the summary. */
function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ");
}

function list(heading: string, lines: string[]): string | false {
  return lines.length > 0 && [heading, ...lines.map((line) => hanging("  ", line))].join("\n");
}

function studentRow({ student, marks }: StudentMarks): string {
  const chapters = Map.groupBy(marks, ({ loaded }) => loaded.chapterId).values();
  const signs = [...chapters].map((some) => some.map(({ state }) => stateMark(state)).join(""));
  const passed = String(marks.filter(({ state }) => state === "passed").length).padStart(2);
  return `${signs.join(" ")}  ${passed} passed  ${oneLine(student)}`;
}

export function describeIgnored(ignored: Ignored[]): string | false {
  const lines = ignored.map(({ file, reason }) => oneLine(`${file}: ${reason}`));
  return list(`Ignored ${counted(ignored.length, "file")}:`, lines);
}

export function describeClass(students: StudentMarks[], ignored: Ignored[]): string {
  const ungraded = students.flatMap(({ student, marks }) =>
    marks.filter(({ state }) => state === "ungraded")
      .map(({ loaded, message }) => oneLine(`${student}, ${loaded.id}: ${message}`))
  );
  const legend = `${stateMark("passed")} passed, ${stateMark("failing")} failing, ` +
    `${stateMark("todo")} to do, ${stateMark("ungraded")} ungraded`;
  return paragraphs(
    list(`${counted(students.length, "student")} (${legend}):`, students.map(studentRow)),
    describeIgnored(ignored),
    list("Ungraded, so neither a pass nor a zero:", ungraded),
    `In all: ${describeMarks(students.flatMap(({ marks }) => marks))}`,
  );
}

/** On standard error: one line that a terminal redraws, or a line for each answer in a log. */
export function showProgress(done: number, total: number, student: string, mark: Mark): void {
  const count = `Graded ${done} of ${total}`;
  const text = Deno.stderr.isTerminal()
    ? `\r\x1b[K${done < total ? `${count}…` : ""}`
    : `${count}: ${mark.loaded.id} ${mark.state}, ${oneLine(student)}\n`;
  Deno.stderr.writeSync(new TextEncoder().encode(text));
}
