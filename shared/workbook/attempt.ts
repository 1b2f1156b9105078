// Runs one piece of code on every case of an exercise.
import { CourseError } from "../errors.ts";
import { explainGpuError, withErrorScope } from "../gpu/error-scope.ts";
import { Resources } from "../gpu/resources.ts";
import { guardLoops, UnguardableError } from "../loop-guard/mod.ts";
import { compile } from "../wgsl/compile.ts";
import { readDeclarations } from "../wgsl/declarations.ts";
import { errorAt, type SourceFile } from "../wgsl/source.ts";
import type { Answer, Exercise, GradeOptions, LoadedExercise } from "./exercise.ts";
import { GraderError } from "./grader-error.ts";
import type { Given, GpuResult } from "./gpu-call.ts";
import { AnswerScript } from "./script.ts";

class Attempt implements Answer {
  readonly resources: Resources = new Resources();
  #made = new Map<string, unknown>();

  constructor(
    readonly device: GPUDevice,
    readonly source: SourceFile,
    private options: GradeOptions,
    readonly isKnownMistake: boolean,
  ) {}

  once = <T>(key: string, make: () => T): T => {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key) as T;
  };

  checked = async <T>(work: () => T): Promise<T> => {
    const { result, error } = withErrorScope(this.device, work);
    const gpuError = await error;
    if (!gpuError) return result;
    if (!(gpuError instanceof GPUValidationError)) {
      throw new GraderError(`The graphics driver could not run the check: ${gpuError.message}`);
    }
    throw explainGpuError(gpuError, `${this.source.file}: WebGPU reports an error`);
  };

  module = (support = ""): Promise<GPUShaderModule> =>
    this.once(`answer's module: ${support}`, async () => {
      const { device, source } = this;
      const compiled = compile(device, source.file, [source, { file: "support", code: support }]);
      const error = await compiled.error;
      if (!error) return compiled.module;
      if (error.file === source.file) throw error;
      // The support code is sound, so a complaint about it comes from what it calls. Its line is
      // none of the student's, but it may name something that they declare.
      const advice = "Keep the starter's structs and functions, and close every bracket";
      const reason = `${advice}: ${error.reason}`;
      const named = [...readDeclarations(source.code).values()]
        .find(({ name }) => new RegExp(`['\`]${name}['\`(]`).test(error.reason));
      if (named) throw errorAt(source, named.offset, reason);
      throw new CourseError(`${source.file}: ${reason}`);
    });

  call = <T>(name: string, ...args: unknown[]): Promise<T> => this.#script().call(name, args);

  callOnGpu = <T>(name: string, given: Given): Promise<GpuResult<T>> =>
    this.#script().callOnGpu(name, given);

  #script(): AnswerScript {
    const start = () => this.resources.add(new AnswerScript(this.source, this.options));
    return this.once("answer's script", start);
  }
}

/** One result for each case. */
export async function runCode(
  device: GPUDevice,
  { fileName, language, exercise }: LoadedExercise,
  code: string,
  options: GradeOptions,
  isKnownMistake = false,
): Promise<unknown[]> {
  const source = { file: fileName, code };
  const attemptOn = (device: GPUDevice) => new Attempt(device, source, options, isKnownMistake);
  if (language === "ts") return await runCases(exercise, attemptOn(device));

  const guard = guardLoops(device, [source]);
  try {
    return await runCases(exercise, attemptOn(guard.device), guard.check)
      .catch((thrown) => {
        if (!(thrown instanceof UnguardableError)) throw thrown;
        // An exercise with automatic layouts has only the time limit.
        return runCases(exercise, attemptOn(device));
      });
  } finally {
    guard.destroy();
  }
}

/** What `checkLoops` throws outranks a case's own error, which a stopped loop may have caused. */
async function runCases(
  exercise: Exercise,
  attempt: Attempt,
  checkLoops?: () => Promise<void>,
): Promise<unknown[]> {
  try {
    const results = [];
    for (const testCase of exercise.cases) {
      try {
        results.push(await exercise.run(attempt, testCase));
      } finally {
        await checkLoops?.();
      }
    }
    return results;
  } finally {
    attempt.resources.destroy();
  }
}
