import { bindingLimit } from "../gpu/binding-limit.ts";
import { withErrorScope } from "../gpu/error-scope.ts";
import { STATE_BYTES } from "./target.ts";

/** What a kernel may bind in group 1. The order is that of the binding numbers in kernels/. */
const SLOTS = {
  run: { type: "uniform", hasDynamicOffset: true },
  source: { type: "uniform" },
  assembled: { type: "storage" },
  indices: { type: "read-only-storage" },
  tally: { type: "storage" },
  output: { type: "storage" },
  places: { type: "storage" },
  dispatches: { type: "storage" },
} as const satisfies Record<string, GPUBufferBindingLayout>;

/** The binding number of the first vertex buffer. */
export const VERTEX_BINDING = 16;

/** A number is that of a vertex buffer. */
export type Slot = keyof typeof SLOTS | number;
/** A whole buffer, or a target's `binding`. Bind groups are remembered by these objects. */
type Bound = GPUBuffer | GPUBufferBinding;
export type Bindings = { vertices: Bound[] } & Partial<Record<keyof typeof SLOTS, Bound>>;
export type Failure = { message: string } | undefined;

export interface KernelOptions {
  label: string;
  module: GPUShaderModule;
  entryPoint: string;
  /** Values for the overrides in `module`. */
  constants?: Record<string, number>;
  group0: GPUBindGroupLayout;
  /** Besides `run`, which every kernel has. */
  slots: Slot[];
  runBytes: number;
}

/** A node of a tree keyed by buffers, which forgets a bind group when one of its buffers goes. */
interface CacheNode {
  children: WeakMap<Bound, CacheNode>;
  bindGroup?: GPUBindGroup;
}

function bindingOf(slot: Slot): number {
  return typeof slot === "number" ? VERTEX_BINDING + slot : Object.keys(SLOTS).indexOf(slot);
}

function boundTo(slot: Slot, bindings: Bindings): Bound {
  return typeof slot === "number" ? bindings.vertices[slot] : bindings[slot]!;
}

/** A compute entry point, with its pipeline and the bind groups that it has needed so far. */
export class Kernel {
  #slots: Slot[];
  #group1: GPUBindGroupLayout;
  #descriptor: GPUComputePipelineDescriptor;
  #pipeline?: GPUComputePipeline;
  #failure?: Promise<Failure>;
  #bindGroups: CacheNode = { children: new WeakMap() };

  constructor(private device: GPUDevice, private options: KernelOptions) {
    const { label, slots, group0, module, entryPoint, constants } = options;
    this.#slots = ["run", ...slots];
    this.#group1 = device.createBindGroupLayout({
      label,
      entries: this.#slots.map((slot) => ({
        binding: bindingOf(slot),
        visibility: GPUShaderStage.COMPUTE,
        buffer: typeof slot === "number" ? { type: "read-only-storage" } : SLOTS[slot],
      })),
    });
    const layout = device.createPipelineLayout({ label, bindGroupLayouts: [group0, this.#group1] });
    this.#descriptor = { label, layout, compute: { module, entryPoint, constants } };
  }

  /** Makes the pipeline in the background, and gives the device's complaint if it has one. */
  build(): Promise<Failure> {
    return this.#failure ??= this.device.createComputePipelineAsync(this.#descriptor).then(
      (pipeline) => void (this.#pipeline ??= pipeline),
      (error: Error) => error,
    );
  }

  /** A run that comes before `build` has finished makes the pipeline on the spot. */
  get pipeline(): GPUComputePipeline {
    if (!this.#pipeline) {
      const create = () => this.device.createComputePipeline(this.#descriptor);
      const { result, error } = withErrorScope(this.device, create);
      this.#pipeline = result;
      this.#failure ??= error;
    }
    return this.#pipeline;
  }

  bindGroup(bindings: Bindings): GPUBindGroup {
    let node = this.#bindGroups;
    for (const slot of this.#slots) {
      const bound = boundTo(slot, bindings);
      let child = node.children.get(bound);
      if (!child) node.children.set(bound, child = { children: new WeakMap() });
      node = child;
    }
    return node.bindGroup ??= this.device.createBindGroup({
      label: this.options.label,
      layout: this.#group1,
      entries: this.#slots.map((slot) => {
        const buffer = boundTo(slot, bindings);
        if ("buffer" in buffer) return { binding: bindingOf(slot), resource: buffer };
        const whole = Math.min(buffer.size - buffer.size % 4, bindingLimit(this.device));
        const size = slot === "run"
          ? this.options.runBytes
          : slot === "source"
          ? STATE_BYTES
          : whole;
        return { binding: bindingOf(slot), resource: { buffer, size } };
      }),
    });
  }
}
