// What went wrong in a student's TypeScript, in a form that can leave a worker.
import { CourseError } from "../errors.ts";
import { ShaderError, type SourceFile } from "../wgsl/source.ts";
import { describeStray } from "../wgsl/stray-characters.ts";

/** What stack traces call the student's file. */
export const SCRIPT_NAME = "student-script";

/** What compiling puts before an imported name. */
const MODULE_PREFIX = /\b_(glmatrix|screents|meshests)\d*\./g;

export interface Failure {
  reason: string;
  /** Left out for the script itself. */
  file?: string;
  line?: number;
  column?: number;
  /** The rule of WebGPU that was broken, which is the same however the code is written. */
  rule?: string;
}

export class ScriptError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.reason);
  }
}

/** The student's line that was running when `error` was made. */
export function lineOf({ stack }: Error): number | undefined {
  const line = stack?.match(new RegExp(`${SCRIPT_NAME}[^:\\n]*:(\\d+)`))?.[1];
  return line === undefined ? undefined : Number(line);
}

export function failureOf(thrown: unknown): Failure {
  if (thrown instanceof ScriptError) return thrown.failure;
  if (!(thrown instanceof Error)) return { reason: `Your code threw ${String(thrown)}.` };
  if (thrown.name === "DataCloneError") {
    return {
      reason: "Your function must return plain data: numbers, strings, arrays or objects. " +
        "Of a mapped range, return a copy: unmap() takes its memory away.",
    };
  }
  // JavaScript allows these in a name, so a pasted one shows only when its line runs.
  const stray = thrown instanceof ReferenceError && thrown.message.match(/·|\u200c|\u200d/)?.[0];
  const reason = String(thrown).replace(MODULE_PREFIX, "");
  return { reason: stray ? `${reason}. ${describeStray(stray)}` : reason, line: lineOf(thrown) };
}

/** The error to show: with the file, the line and a caret, where the failure has a line. */
export function explainFailure(
  source: SourceFile,
  { reason, line, column, rule }: Failure,
): CourseError & { rule?: string } {
  if (!line) return Object.assign(new CourseError(`${source.file}: ${reason}`), { rule });
  const text = source.code.split("\n")[line - 1] ?? "";
  const unknown = reason.match(/^ReferenceError: (\S+) is not defined/)?.[1];
  const word = [...text.matchAll(/[$\p{ID_Continue}]+/gu)].find(([name]) => name === unknown);
  column ??= (word?.index ?? Math.max(0, text.search(/\S/))) + 1;
  return Object.assign(new ShaderError(source, { line, column }, reason), { rule });
}
