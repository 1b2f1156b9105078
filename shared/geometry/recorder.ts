// Turns runs that have been checked into dispatches.
import { MOST_GROUPS, SMALL_OUTPUT_BYTES, type StageShape } from "./emit-plan.ts";
import type { ResolvedInput } from "./input.ts";
import type { Bindings, Kernel } from "./kernel.ts";
import { startOf } from "./pieces.ts";
import type { Program } from "./program.ts";
import { assembledBytes, LIST_AT, MOST_ASSEMBLERS, placesBytes, type Scratch } from "./scratch.ts";
import type { GeometryRun } from "./run.ts";
import { StreamTarget, waitingRuns } from "./target.ts";
import { primitivesIn } from "./topology.ts";

export interface CheckedRun {
  run: GeometryRun;
  input: ResolvedInput;
  /** The most that the input can give. */
  invocations: number;
  /** The most that the run can write. */
  bytes: number;
}

interface Indirect {
  buffer: GPUBuffer;
  offset: number;
}

interface Dispatch {
  kernel: Kernel;
  /** The workgroups, or where the GPU has written their number. */
  groups: number | Indirect;
  /** The run whose group 0 the kernel needs, if it calls the author's code. */
  run?: GeometryRun;
  bindGroup: GPUBindGroup;
  offsets: Uint32Array;
}

/** `gs_run.step` in kernels/common.wgsl. */
const [ALONE, FIRST, AGAIN] = [0, 1, 2];
/** `gs_ROW` in kernels/places.wgsl. */
const ROW = 32768;
/** The most rounds that one workgroup is left to do alone, however many runs overlap. */
const MOST_ROUNDS_ALONE = 32;

export class Recorder {
  /** `tiled` is left open where it depends on the size of the runs. */
  constructor(
    readonly program: Program,
    readonly scratch: Scratch,
    private shape: StageShape,
    private tiled?: boolean,
  ) {}

  usesTile(bytes: number): boolean {
    return this.tiled ?? bytes > SMALL_OUTPUT_BYTES;
  }

  /** One compute pass, in which runs overlap unless one needs what another writes. */
  record(encoder: GPUCommandEncoder, label: string, runs: CheckedRun[]): void {
    const tiled = this.usesTile(runs.reduce((sum, { bytes }) => sum + bytes, 0));
    const rounds = roundsAlone(runs);
    const dispatches: Dispatch[] = [];
    for (const run of runs) this.#plan(dispatches, run, tiled, rounds);

    const pass = encoder.beginComputePass({ label });
    let last: Dispatch | undefined;
    let group0: GPUBindGroup | undefined;
    for (const dispatch of dispatches) {
      const { kernel, groups, run } = dispatch;
      if (kernel !== last?.kernel) pass.setPipeline(kernel.pipeline);
      const wanted = run?.bindGroup ?? this.program.emptyGroup;
      if (wanted !== group0 || run?.dynamicOffsets) {
        pass.setBindGroup(0, group0 = wanted, run?.dynamicOffsets ?? []);
      }
      pass.setBindGroup(1, dispatch.bindGroup, dispatch.offsets, 0, 1);
      if (typeof groups === "object") pass.dispatchWorkgroupsIndirect(groups.buffer, groups.offset);
      else if (groups <= ROW) pass.dispatchWorkgroups(groups);
      else pass.dispatchWorkgroups(ROW, Math.ceil(groups / ROW));
      last = dispatch;
    }
    pass.end();
    for (const { run } of runs) waitingRuns(run.target)!.add(this.scratch.buffers);
  }

  #plan(dispatches: Dispatch[], checked: CheckedRun, tiled: boolean, mostAlone: number): void {
    const { program, scratch, shape } = this;
    const { run, invocations } = checked;
    const { target } = run;
    let { input } = checked;
    const bindable = (buffer?: GPUBuffer) =>
      buffer && input.count > 0 && buffer.size >= 4 ? buffer : scratch.unused;
    const bindings: Bindings = {
      source: input.filled ?? scratch.unused,
      vertices: run.input instanceof StreamTarget
        ? [run.input.binding]
        : input.vertices.map(bindable),
      indices: bindable(input.indices),
      tally: target.indirect,
      output: target.binding,
    };
    const round = program.emitThreads(tiled);
    const slotsBefore = startOf(target) / shape.outputSize;
    let listed = 0;
    let offsets: Uint32Array;
    const setConstants = (step: number, groups: number) => {
      const constants = scratch.constants([
        input.first,
        input.count,
        input.baseVertex,
        slotsBefore + Math.floor(target.capacity / shape.outputSize),
        run.append ? 1 : 0,
        step,
        groups,
        round,
        listed,
        input.indexBytes,
        input.instanceCount,
        input.firstInstance,
        startOf(run.input),
        slotsBefore,
        0, // padding
        0,
        ...input.fetch,
      ]);
      bindings.run = constants.buffer;
      offsets = constants.offsets;
    };
    const emit = program.emit(tiled);
    const add = (kernel: Kernel, groups: number | Indirect) => {
      const author = kernel === program.count || kernel === emit ? run : undefined;
      dispatches.push({
        kernel,
        groups,
        run: author,
        bindGroup: kernel.bindGroup(bindings),
        offsets,
      });
    };

    const rounds = Math.max(1, Math.ceil(invocations / round));
    if (!shape.stepwise && rounds <= mostAlone) {
      setConstants(ALONE, 1);
      return add(emit, 1);
    }

    if (input.indices && input.count > 0) {
      const corners = primitivesIn(input.count, shape.input) * shape.input.size;
      bindings.assembled = scratch.working("assembled indices", assembledBytes(corners));
      // A GPU needs many threads to be busy, and a software adapter pays for each.
      const each = shape.stepwise ? 4096 : 1024;
      const groups = Math.min(Math.ceil(input.count / each), MOST_ASSEMBLERS);
      setConstants(FIRST, groups);
      for (const kernel of program.assemble) add(kernel, groups);
      bindings.indices = bindings.assembled;
      input = { ...input, first: LIST_AT, indexBytes: 4 };
      listed = 1;
    }

    if (!program.steps) {
      const groups = Math.min(rounds, MOST_GROUPS);
      setConstants(FIRST, groups);
      add(program.count, groups);
      add(emit, groups);
      setConstants(AGAIN, groups);
      return add(emit, groups);
    }

    const { size, scan } = program.steps;
    const buffer = scratch.working("dispatches", 48, GPUBufferUsage.INDIRECT);
    const [blocks, blocksAgain, oneAgain] = [0, 16, 32].map((offset) => ({ buffer, offset }));
    bindings.dispatches = buffer;
    bindings.places = scratch.working("places", placesBytes(invocations, round));
    setConstants(FIRST, rounds);
    const addSteps = (wide: number | Indirect, one: number | Indirect) => {
      add(program.count, wide);
      add(scan, one);
      add(emit, wide);
    };
    if (input.filled) add(size, 1);
    addSteps(input.filled ? blocks : rounds, 1);
    add(size, 1);
    addSteps(blocksAgain, oneAgain);
  }
}

/**
 * The most rounds in a run that one workgroup takes alone. To spread a run takes three dispatches that
 * wait for each other, which pays the less, the more runs can work side by side.
 */
function roundsAlone(runs: CheckedRun[]): number {
  const apart = new Set<GPUBuffer>();
  for (const { run, input } of runs) if (!input.filled) apart.add(run.target.buffer);
  return Math.min(2 + apart.size, MOST_ROUNDS_ALONE);
}
