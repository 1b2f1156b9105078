// Joins the author's shader to the kernels and compiles them.
import { withErrorScope } from "../gpu/error-scope.ts";
import { compile, type Compiled } from "../wgsl/compile.ts";
import type { SourceFile } from "../wgsl/source.ts";
import type { ShaderInterface } from "./contract.ts";
import { diagnose } from "./diagnose.ts";
import type { EmitPlan, StageShape } from "./emit-plan.ts";
import type { FetchPlan } from "./fetch-plan.ts";
import { emitConstants, inputGlue, outputGlue, shapeConstants } from "./generate.ts";
import { type Failure, Kernel, type Slot } from "./kernel.ts";
import assembleCode from "./kernels/assemble.wgsl" with { type: "text" };
import commonCode from "./kernels/common.wgsl" with { type: "text" };
import countCode from "./kernels/count.wgsl" with { type: "text" };
import emitCode from "./kernels/emit.wgsl" with { type: "text" };
import indicesCode from "./kernels/indices.wgsl" with { type: "text" };
import invokeCode from "./kernels/invoke.wgsl" with { type: "text" };
import keepCode from "./kernels/keep.wgsl" with { type: "text" };
import placesCode from "./kernels/places.wgsl" with { type: "text" };
import scanCode from "./kernels/scan.wgsl" with { type: "text" };
import sharesCode from "./kernels/shares.wgsl" with { type: "text" };
import stepwiseCode from "./kernels/stepwise.wgsl" with { type: "text" };
import sumCode from "./kernels/sum.wgsl" with { type: "text" };
import tallyCode from "./kernels/tally.wgsl" with { type: "text" };
import writeDirectCode from "./kernels/write-direct.wgsl" with { type: "text" };
import writeTiledCode from "./kernels/write-tiled.wgsl" with { type: "text" };
import { runBytes } from "./scratch.ts";

export interface ProgramOptions {
  source: SourceFile;
  shader: ShaderInterface;
  vertexEntry?: string;
  fetch: FetchPlan;
  shape: StageShape;
  plan: EmitPlan;
  group0?: GPUBindGroupLayout;
  constants: Record<string, number>;
  /** Which emit kernel to build at once. */
  tiled: boolean;
}

/** By their code, for each device. The key is its queue, which a stand-in for it has too. */
const sharedKernels = new WeakMap<GPUQueue, Map<string, Kernel[]>>();

function joinKernels(shape: StageShape, threads: number, ...code: string[]): string {
  return [shapeConstants(shape, threads), commonCode, sumCode, indicesCode, ...code].join("\n");
}

export class Program {
  /** The two kernels for indexed input, in the order in which they run. */
  readonly assemble: Kernel[];
  readonly count: Kernel;
  /** The further kernels of a stepwise run. */
  readonly steps?: { size: Kernel; scan: Kernel };
  /** Group 0 of the kernels that run none of the author's code. */
  readonly emptyGroup: GPUBindGroup;
  /** Why the program cannot run, once that is known. */
  error?: Error;
  #emptyLayout: GPUBindGroupLayout;
  #emit = new Map<boolean, Kernel>();
  #builds: Promise<void>[] = [];

  constructor(private device: GPUDevice, private options: ProgramOptions) {
    const label = options.source.file;
    this.#emptyLayout = device.createBindGroupLayout({ label, entries: [] });
    this.emptyGroup = device.createBindGroup({ label, layout: this.#emptyLayout, entries: [] });

    const { block, stepwise } = options.shape;
    if (stepwise) {
      const compiled = this.#compile(block, placesCode, stepwiseCode, ...this.#writing(false));
      const kernel = (name: string) => this.#authorsKernel(compiled, name, ["places", "output"]);
      this.count = kernel("gs_count");
      this.#emit.set(false, kernel("gs_emit"));
      const [size, scan] = this.#sharedKernels(options.shape, block, [
        tallyCode,
        placesCode,
        scanCode,
      ], {
        gs_size: ["places", "dispatches"],
        gs_scan: ["places", "tally"],
      });
      this.steps = { size, scan };
    } else {
      this.count = this.#authorsKernel(this.#compile(block, sharesCode, countCode), "gs_count", [
        "tally",
      ]);
      this.emit(options.tiled);
    }
    // Mesa's OpenGL takes seconds to compile the workgroup memory of more threads.
    const threads = stepwise ? 64 : block;
    const anyOutput = { ...options.shape, instances: 1, outputSize: 1 };
    this.assemble = this.#sharedKernels(anyOutput, threads, [assembleCode], {
      summarize: ["assembled"],
      list: ["assembled"],
    });
  }

  emitThreads(tiled: boolean): number {
    return tiled ? this.options.plan.tileThreads : this.options.shape.block;
  }

  /** Each form is built when first asked for: Direct3D's compilers take seconds over the tile. */
  emit(tiled: boolean): Kernel {
    if (!this.#emit.has(tiled)) {
      const compiled = this.#compile(
        this.emitThreads(tiled),
        sharesCode,
        emitCode,
        ...this.#writing(tiled),
      );
      this.#emit.set(tiled, this.#authorsKernel(compiled, "gs_emit", ["tally", "output"]));
    }
    return this.#emit.get(tiled)!;
  }

  /** Waits for every pipeline, also those that are asked for meanwhile. */
  async whenBuilt(): Promise<void> {
    for (const build of this.#builds) await build;
    if (this.error) throw this.error;
  }

  /** Kernels that hold none of the author's code are compiled once for all stages. */
  #sharedKernels(
    shape: StageShape,
    threads: number,
    own: string[],
    slotsByEntry: Record<string, Slot[]>,
  ): Kernel[] {
    const { device } = this;
    const fetchRows = 1; // They fetch no vertex.
    const code = joinKernels({ ...shape, fetchRows }, threads, ...own);
    const known = sharedKernels.get(device.queue) ?? new Map<string, Kernel[]>();
    sharedKernels.set(device.queue, known);
    if (!known.has(code)) {
      const module = device.createShaderModule({ label: "the geometry stage", code });
      const kernels = Object.entries(slotsByEntry).map(([entryPoint, slots]) =>
        new Kernel(device, {
          label: `the geometry stage: ${entryPoint.replace("gs_", "")}`,
          module,
          entryPoint,
          group0: this.#emptyLayout,
          slots: ["source", "indices", ...slots],
          runBytes: runBytes(fetchRows),
        })
      );
      known.set(code, kernels);
    }
    return known.get(code)!.map((kernel) => this.#build(kernel));
  }

  #writing(tiled: boolean): string[] {
    const { shader, plan } = this.options;
    return [keepCode, tiled ? writeTiledCode : writeDirectCode, outputGlue(shader, plan)];
  }

  /** Makes one module of the author's shader and `own`. */
  #compile(threads: number, ...own: string[]): Compiled {
    const { source, shader, fetch, shape, plan } = this.options;
    const code = joinKernels(
      shape,
      threads,
      emitConstants(shape, plan),
      tallyCode,
      invokeCode,
      inputGlue(shader, fetch, shape),
      ...own,
    );
    const parts = [{ ...source, code: shader.code }, { file: "the geometry stage", code }];
    return compile(this.device, source.file, parts);
  }

  #authorsKernel({ module, error }: Compiled, entryPoint: string, own: Slot[]): Kernel {
    const { source, shape, fetch, group0 = this.#emptyLayout, constants } = this.options;
    const label = `${source.file}: ${entryPoint.replace("gs_", "")}`;
    const slots: Slot[] = ["source", ...fetch.buffers.keys(), "indices", ...own];
    const options = { label, module, entryPoint, constants, group0, slots };
    const { result: kernel, error: layoutError } = withErrorScope(
      this.device,
      () => new Kernel(this.device, { ...options, runBytes: runBytes(shape.fetchRows) }),
    );
    return this.#build(kernel, error, layoutError);
  }

  /** Starts to build the kernel's pipeline, unless there has been an error already. */
  #build(kernel: Kernel, compileError?: Promise<Failure>, layoutError?: Promise<Failure>): Kernel {
    const { source, constants, vertexEntry } = this.options;
    const earlier = this.#builds.at(-1);
    const build = async () => {
      const failure = await compileError ?? await layoutError ?? await kernel.build();
      await earlier; // so that the error is the same whichever pipeline fails first
      // Unlike a browser, Deno fails the pipelines of a lost device. Its owner reports that.
      if (!failure || failure.message.includes("device is lost")) return;
      this.error ??= diagnose(source, failure, constants, vertexEntry);
    };
    this.#builds.push(build());
    return kernel;
  }
}
