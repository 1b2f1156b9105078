// Cuts listings out of source files, between `// #region NAME` and `// #endregion`.
import { CourseError } from "../../shared/errors.ts";

const START = /^\s*\/\/\s*#region\s+(.+?)\s*$/;
const END = /^\s*\/\/\s*#endregion\b/;
const FOR_A_TOOL = /^\s*\/\/\s*(deno-(fmt|lint)-|@ts-|clang-format )/;

/** Whether a line is there for the build, the formatter or the type checker, not for the reader. */
export function isToolComment(text: string): boolean {
  return [START, END, FOR_A_TOOL].some((pattern) => pattern.test(text));
}

/** The lines of the region `name`, or with no name of the whole text, that a reader is shown. */
export function shownLines(
  file: string,
  source: string,
  name?: string,
): { text: string; number: number }[] {
  const all = source.split("\n").map((text, i) => ({ text, number: i + 1 }));
  const lines = (name === undefined ? all : region(file, all, name))
    .filter(({ text }) => !isToolComment(text));
  return withoutBlankEnds(lines, ({ text }) => text);
}

export function withoutBlankEnds<Line>(lines: Line[], textOf: (line: Line) => string): Line[] {
  const isFilled = lines.map((line) => textOf(line).trim() !== "");
  return lines.slice(isFilled.indexOf(true), isFilled.lastIndexOf(true) + 1);
}

/** The text of those lines, less their indentation. */
export function excerpt(file: string, source: string, name?: string): string {
  const lines = shownLines(file, source, name).map(({ text }) => text);
  const indent = Math.min(...lines.map((line) => line.search(/\S/)).filter((at) => at >= 0));
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** The lines between the markers of the region `name`. */
export function region<Line extends { text: string }>(
  file: string,
  lines: Line[],
  name: string,
): Line[] {
  const names = lines.map(({ text }) => text.match(START)?.[1]);
  const start = names.indexOf(name);
  if (start < 0) {
    const known = names.filter(Boolean).join(", ") || "none";
    throw new CourseError(`There is no region "${name}" in ${file}; it has ${known}.`);
  }
  if (names.lastIndexOf(name) !== start) {
    throw new CourseError(`${file} has two regions named "${name}".`);
  }
  let depth = 0;
  for (let i = start; i < lines.length; i++) {
    if (names[i]) depth++;
    if (END.test(lines[i].text) && --depth === 0) return lines.slice(start + 1, i);
  }
  throw new CourseError(`The region "${name}" at ${file}:${start + 1} has no #endregion.`);
}
