// Puts what the two parsers say of a student's TypeScript in its own lines and columns.
import { tokenizer } from "acorn";
import { positionAt } from "../wgsl/source.ts";
import { describeStray } from "../wgsl/stray-characters.ts";
import type { Failure } from "./failure.ts";

/** `pos` is an offset in the text that was parsed. */
export type ParserError = Error & { pos?: number };

/** For Sucrase, which reads `code` itself. */
export function explainTypeScriptError(code: string, error: ParserError): Failure {
  const { pos = code.length } = error;
  const failure = findBadToken(code, error);
  if (failure) return failure;
  if (code.slice(pos).trim()) return { reason: reasonOf(error), ...positionAt(code, pos) };
  const reason = "The file ends too soon; is a closing bracket missing?";
  return { reason, ...positionAt(code, code.trimEnd().length) };
}

/** For Acorn, which reads `script`: the lines of `code`, less their types. */
export function explainJavaScriptError(code: string, script: string, error: ParserError): Failure {
  const failure = findBadToken(code, error);
  if (failure) return failure;
  const { line, column } = positionAt(script, error.pos ?? 0);
  const [written, compiled] = [code, script].map((text) => text.split("\n")[line - 1] ?? "");
  const isAwait = /\bawait\s+$/.test(compiled.slice(0, column - 1));
  return {
    reason: isAwait ? "await works only in a function that is marked async." : reasonOf(error),
    line,
    column: sameColumn(compiled, column, written),
  };
}

function reasonOf({ message }: Error): string {
  return message.replace(/ \(\d+:\d+\)$/, "");
}

/** Sucrase takes a pasted character for part of a name, and an open comment for the file's end. */
function findBadToken(code: string, { message }: Error): Failure | undefined {
  try {
    Array.from(tokenizer(code, { ecmaVersion: "latest" }));
  } catch (thrown) {
    const { pos = 0 } = thrown as ParserError;
    const [character = ""] = code.slice(pos);
    if (character > "~") return { reason: describeStray(character), ...positionAt(code, pos) };
    // Acorn knows no TypeScript, so any other complaint counts only if it is the same.
    const reason = reasonOf(thrown as Error);
    if (message.startsWith(reason)) return { reason, ...positionAt(code, pos) };
  }
}

/** Where the word at `column` of `compiled` is in `written`, if both have it equally often. */
function sameColumn(compiled: string, column: number, written: string): number | undefined {
  const [from, to] = [compiled, written].map((text) => [...text.matchAll(/[\w$]+|\S/g)]);
  const word = from.find(({ index }) => index === column - 1);
  const [before, after] = [from, to].map((words) => words.filter(([text]) => text === word?.[0]));
  return word && before.length === after.length ? after[before.indexOf(word)].index + 1 : undefined;
}
