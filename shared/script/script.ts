// Runs a student's TypeScript, so that whatever goes wrong has a line and no loop is endless.
import { parse } from "acorn";
import { transform } from "sucrase";
import { failureOf, lineOf, SCRIPT_NAME, ScriptError } from "./failure.ts";
import { CLOCK, guardScriptLoops, LoopClock } from "./loops.ts";
import {
  explainJavaScriptError,
  explainTypeScriptError,
  type ParserError,
} from "./syntax-errors.ts";

const ENDLESS = "This loop never ends, or takes far longer than it needs to. It was stopped.";

// A worker loses this global before any script runs.
const evaluate = eval;

/** Its methods throw only `ScriptError`s. */
export class Script {
  readonly exports: Record<string, unknown> = {};
  #compiled: string;
  #importRule: string;
  #clock = new LoopClock(0);

  /** Runs none of the code. `modules` are all that it may import, by the names that it uses. */
  constructor(code: string, private modules: Record<string, unknown>) {
    const names = Object.keys(modules).map((name) => `"${name}"`).join(", ");
    this.#importRule = `This file may import only ${names}, with an import statement`;
    this.#compiled = this.#compile(code);
  }

  /** Runs the file's top level. Call it inside `watch`. */
  load(): Promise<void> {
    const run = evaluate(`${this.#compiled}\n//# sourceURL=${SCRIPT_NAME}`);
    return run(this.exports, (name: string) => this.#require(name), () => this.#clock);
  }

  /** Runs `work`, which calls into the script, and gives its loops `limitMs` in all. */
  async watch<T>(limitMs: number, work: () => T | Promise<T>): Promise<T> {
    this.#clock = new LoopClock(limitMs);
    const [outcome] = await Promise.allSettled([(async () => await work())()]);
    const line = this.#clock.stoppedLine;
    if (line) throw new ScriptError({ reason: ENDLESS, line });
    if (outcome.status === "fulfilled") return outcome.value;
    const failure = failureOf(outcome.reason);
    // Only an Error has a stack.
    if (!(outcome.reason instanceof Error)) failure.line = this.#clock.throwLine;
    throw new ScriptError(failure);
  }

  #require(name: string): unknown {
    if (Object.hasOwn(this.modules, name)) {
      const module = this.modules[name];
      return typeof module === "object" ? withMissingNamed(name, module!) : module;
    }
    const reason = `${this.#importRule}, not "${name}".`;
    throw new ScriptError({ reason, line: lineOf(new Error()) });
  }

  /** Gives a function that runs the file. Each of its lines is that line of the file. */
  #compile(code: string): string {
    const [script, withDynamicImports] = [false, true].map((keep) => stripTypes(code, keep));
    let guarded: string;
    try {
      guarded = guardScriptLoops(script);
    } catch (thrown) {
      throw new ScriptError(explainJavaScriptError(code, script, thrown as ParserError));
    }
    if (script !== withDynamicImports) {
      const others = withDynamicImports.split("\n");
      const line = script.split("\n").findLastIndex((text, i) => text !== others[i]) + 1;
      throw new ScriptError({ reason: `${this.#importRule}, not with import().`, line });
    }
    const wrapped = `(async function (exports, require, ${CLOCK}) {${guarded}\n})`;
    try {
      // Some code is wrong only inside this function, and the engine would give it no line.
      parse(wrapped, { ecmaVersion: "latest" });
    } catch (thrown) {
      throw new ScriptError(explainJavaScriptError(code, wrapped, thrown as ParserError));
    }
    // Escaped, the word means the same in a string or a name, but can no longer be the keyword.
    return wrapped.replace(/\bimport\b/g, "\\u0069mport");
  }
}

function stripTypes(code: string, preserveDynamicImport: boolean): string {
  try {
    return transform(code, {
      transforms: ["typescript", "imports"],
      disableESTransforms: true,
      keepUnusedImports: true,
      preserveDynamicImport,
    }).code;
  } catch (thrown) {
    throw new ScriptError(explainTypeScriptError(code, thrown as ParserError));
  }
}

/** An import that the module lacks would be undefined, and the error would not name it. */
function withMissingNamed(name: string, module: object): object {
  const missing = new Proxy({}, {
    get(_, key): undefined {
      if (key === "__esModule" || typeof key === "symbol") return;
      throw new SyntaxError(`"${name}" has no export named ${key}.`);
    },
  });
  return Object.setPrototypeOf({ ...module }, missing);
}
