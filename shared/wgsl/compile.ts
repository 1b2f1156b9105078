import { withInitialisers } from "./initialisers.ts";
import { type Position, ShaderError, type SourceFile } from "./source.ts";
import { findStray } from "./stray-characters.ts";
import { findUnfinished } from "./unfinished.ts";

export interface Compiled {
  module: GPUShaderModule;
  /** The compiler's first complaint, if it has one. Never rejects. */
  error: Promise<ShaderError | undefined>;
}

/** Compiles `parts` as one module, and traces an error back to the part that it is in. */
export function compile(device: GPUDevice, label: string, parts: SourceFile[]): Compiled {
  const { code, original } = withInitialisers(parts.map((part) => part.code).join("\n"));
  // The scope keeps the device's own report, which knows no file names, from being raised too.
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ label, code });
  const reports = Promise.all([module.getCompilationInfo(), device.popErrorScope()]);

  const error = reports.then(([info, scopeError]) => {
    const message = info.messages.find(({ type }) => type === "error");
    if (!message && !scopeError) return undefined;
    const { reason, line, column } = explain(message ?? scopeError!);
    return locate(parts, original({ line, column }), reason);
  }, () => undefined); // a lost device is reported by whoever owns it
  return { module, error };
}

function locate(parts: SourceFile[], { line, column }: Position, reason: string): ShaderError {
  for (const part of parts) {
    const lines = part.code.split("\n").length;
    if (line <= lines) return findStray(part) ?? new ShaderError(part, { line, column }, reason);
    const unfinished = findUnfinished(part);
    if (unfinished) return unfinished;
    line -= lines;
  }
  return new ShaderError(parts[0], { line: 1, column: 1 }, reason);
}

interface Report {
  message: string;
  lineNum?: number;
  linePos?: number;
}

/** Browsers report one sentence and its place. Deno's compiler draws an excerpt with notes. */
function explain({ message, lineNum, linePos }: Report): Position & { reason: string } {
  const place = { line: lineNum || 1, column: linePos || 1 };
  if (!message.includes("┌─")) return { ...place, reason: message.trim() };

  const [headline, ...excerpt] = message.trim().split("\n");
  const summary = headline.replace(/^.*?(parsing|validation) error: /, "");
  if (!headline.includes("validation error")) return { ...place, reason: summary };

  const notes = excerpt.flatMap((text) => text.match(/^\s*= (.*)/)?.[1] ?? []);
  // Numbers in brackets are the compiler's own handles, which mean nothing to the author.
  const reason = [summary, ...notes].join(": ")
    .replace(/ of \[\d+\]/g, " of the value")
    .replace(/ in \[\d+\]/g, " in the variable")
    .replace(/( to)? \[\d+\]/g, "");
  return { ...(innermostMark(excerpt) ?? place), reason };
}

/** For a type error Deno gives the place of the whole function, and marks the true one inside. */
function innermostMark(excerpt: string[]): Position | undefined {
  // The gutter is as wide as the brackets that are drawn in it.
  const margin = excerpt[1].length + 1;
  let found: Position | undefined;
  excerpt.forEach((text, i) => {
    const number = text.match(/^\s*(\d+) │/)?.[1];
    const caret = /^[\s│]*\^/.test(excerpt[i + 1] ?? "") ? excerpt[i + 1].indexOf("^") : -1;
    if (!number || (caret < 0 && !text.includes("╭"))) return;
    found = { line: Number(number), column: Math.max(1, caret - margin + 1) };
  });
  return found;
}
