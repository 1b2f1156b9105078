// Lays out the smallest input that fails, with the two results side by side.
import type { Example } from "../../workbook/exercise.ts";
import { breakLine } from "../wrap.ts";

/** Where no terminal sets a limit. */
const LOG_WIDTH = 80;
const INDENT = "  ";
const GUTTER = " | ";

export function describeExample(
  { name, input, yours, expected }: Example,
  columns: number = Infinity,
): string {
  const width = Number.isFinite(columns) ? columns : LOG_WIDTH;
  const [left, right] = [["Yours", ...yours], ["Expected", ...expected]];
  const widest = (lines: string[]): number => Math.max(...lines.map(({ length }) => length));
  const room = width - INDENT.length - GUTTER.length;
  // Each side has half of the room, and whatever the other does not need.
  const leftWidth = Math.min(widest(left), Math.max(Math.floor(room / 2), room - widest(right)));

  const rows = Array.from({ length: Math.max(left.length, right.length) }, (_, row) => {
    const mine = breakLine(left[row] ?? "", leftWidth, INDENT);
    const theirs = breakLine(right[row] ?? "", room - leftWidth, INDENT);
    return Array.from(
      { length: Math.max(mine.length, theirs.length) },
      (_, line) => (mine[line] ?? "").padEnd(leftWidth) + GUTTER + (theirs[line] ?? ""),
    );
  });
  const given = input.flatMap((line) => breakLine(line, width - INDENT.length, INDENT));
  return [
    ...breakLine(`The smallest input that fails: ${name}`, width),
    ...[...given, "", ...rows.flat()].map((line) => (INDENT + line).trimEnd()),
  ].join("\n");
}
