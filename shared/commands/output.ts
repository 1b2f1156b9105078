import { CourseError } from "../errors.ts";
import { hanging, visibleLength, widthOf, wrap } from "./wrap.ts";

/** Writes all of `pieces` to standard output, however slowly a pipe takes them. */
export async function print(pieces: Iterable<string>): Promise<void> {
  const encoder = new TextEncoder();
  try {
    for (const piece of pieces) {
      let bytes = encoder.encode(piece);
      while (bytes.length > 0) bytes = bytes.subarray(await Deno.stdout.write(bytes));
    }
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) return; // the reader, `head` say, has had enough
    throw new CourseError(`Cannot write to standard output: ${(error as Error).message}.`);
  }
}

/** Writes prose to standard output, wrapped for a terminal. */
export function say(text: string): void {
  console.log(wrap(text));
}

/** Writes prose to standard error, wrapped for a terminal. */
export function warn(text: string): void {
  console.error(wrap(text, widthOf(Deno.stderr)));
}

/** Two columns, the second aligned. */
export function columns(rows: string[][]): string {
  const width = Math.max(...rows.map(([left]) => visibleLength(left)));
  return rows.map(([left, right]) =>
    hanging(`  ${left}${" ".repeat(width - visibleLength(left))}  `, right)
  ).join("\n");
}
