// The stage's own GPU memory: working space, and the constants of each run.
import { bindingLimit } from "../gpu/binding-limit.ts";
import { bufferWith } from "../gpu/resources.ts";
import { roundUp } from "../wgsl/struct-packer.ts";
import { BLOCK } from "./emit-plan.ts";
import { StageBuffers } from "./lifetime.ts";
import { checkBinding } from "./limits.ts";
import { STATE_BYTES } from "./target.ts";

/** The most workgroups of kernels/assemble.wgsl, and the word at which its list begins. */
export const MOST_ASSEMBLERS = 256;
export const LIST_AT: number = 1 + 4 * MOST_ASSEMBLERS;

/** The sets of constants in one buffer, and in all the buffers that the stage keeps. */
const SETS_A_PAGE = 256;
const MOST_SETS = 16 * SETS_A_PAGE;

/** The size of `gs_Places` in kernels/places.wgsl. */
export function placesBytes(invocations: number, block: number = BLOCK): number {
  return 4 * (1 + Math.max(1, Math.ceil(invocations / block)) * (1 + block));
}

/** The size of `Assembled`, for primitives with so many corners in all. */
export function assembledBytes(corners: number): number {
  return 4 * (LIST_AT + Math.max(1, corners));
}

/** The larger of the two working buffers that a list of primitives may need. It must fit one binding. */
export function scratchBytes(primitives: number, instances: number, indexCount: number): number {
  return Math.max(placesBytes(primitives * instances), assembledBytes(indexCount));
}

/** Every adapter refuses the same runs, although only a software one needs the places. */
export function checkSize(
  device: GPUDevice,
  block: number,
  invocations: number,
  corners: number,
): void {
  const bytes = Math.max(placesBytes(invocations, block), assembledBytes(corners));
  if (bytes <= bindingLimit(device)) return;
  checkBinding(device, `The working space for ${invocations} invocations`, bytes);
}

/** The size of `gs_Run` in kernels/common.wgsl. */
export function runBytes(fetchRows: number): number {
  return 64 + 16 * fetchRows;
}

interface Constants {
  buffer: GPUBuffer;
  /** For `setBindGroup`. */
  offsets: Uint32Array;
  values: number[];
}

export class Scratch {
  readonly buffers: StageBuffers = new StageBuffers();
  /** Stands in for a binding that a run has no use for. As a count, it reads as "no limit". */
  readonly unused: GPUBuffer;
  #working: Record<string, GPUBuffer> = {};
  #page?: GPUBuffer;
  #constants = new Map<number, Constants>();
  #sets = 0;

  constructor(private device: GPUDevice, private label: string) {
    const { STORAGE, UNIFORM } = GPUBufferUsage;
    const allOnes = new Uint32Array(STATE_BYTES / 4).fill(0xffffffff);
    const unused = bufferWith(device, `${label}: unused`, STORAGE | UNIFORM, allOnes);
    this.unused = this.buffers.add(unused);
  }

  #buffer(role: string, size: number, usage: GPUBufferUsageFlags): GPUBuffer {
    const label = `${this.label}: ${role}`;
    return this.buffers.add(this.device.createBuffer({ label, size, usage }));
  }

  /** A buffer that all runs share for one purpose. It grows ahead of need. */
  working(role: string, bytes: number, usage: GPUBufferUsageFlags = 0): GPUBuffer {
    const had = this.#working[role]?.size ?? 0;
    if (had < bytes) {
      const size = Math.max(bytes, Math.min(2 * had, bindingLimit(this.device)));
      this.#working[role] = this.#buffer(role, size, GPUBufferUsage.STORAGE | usage);
    }
    return this.#working[role];
  }

  /**
   * Puts a run's constants on the GPU, in a place that is never written again: an encoder may be
   * submitted at any later time, and `writeBuffer` would act before it. Equal runs share a place.
   * Old pages are forgotten, and then last only as long as the commands that use them.
   */
  constants(values: number[]): Constants {
    let hash = 0;
    for (const value of values) hash = Math.imul(hash ^ value, 0x9e3779b1) >>> 2;
    const known = this.#constants.get(hash);
    if (known?.values.every((value, i) => value === values[i])) return known;

    if (this.#sets % MOST_SETS === 0) this.#constants.clear();
    const spacing = roundUp(4 * values.length, 256);
    const offset = this.#sets++ % SETS_A_PAGE * spacing;
    if (offset === 0) {
      const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
      this.#page = this.#buffer("constants", SETS_A_PAGE * spacing, usage);
    }
    const constants = { buffer: this.#page!, offsets: Uint32Array.of(offset), values };
    this.device.queue.writeBuffer(constants.buffer, offset, new Uint32Array(values));
    this.#constants.set(hash, constants);
    return constants;
  }
}
