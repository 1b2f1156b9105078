import { bindingLimit } from "../gpu/binding-limit.ts";
import { copyAndMap } from "../gpu/readback.ts";
import { MOST_GROUPS } from "./emit-plan.ts";
import { checkLayers, type Layers, LayerSort } from "./layers.ts";
import { WaitingRuns } from "./lifetime.ts";
import { checkChoice, checkFields, checkInteger, checkType, GeometryError } from "./limits.ts";
import { checkRoom, checkUsage } from "./own-buffer.ts";
import { checkCapacity, createPieces, joinBytes, type Piece } from "./pieces.ts";
import { OUTPUT_TOPOLOGIES, type OutputTopology } from "./topology.ts";
import { VertexFormat } from "./vertex-format.ts";
import { vertexStageFor } from "./vertex-stage.ts";

/** What `stage.createTarget` leaves to its caller. */
export interface CreateTargetOptions {
  label?: string;
  /** Lets `draw` take one layer's primitives at a time. */
  layers?: Layers;
  /** A buffer to write into, in place of a new one. It stays the caller's to destroy. */
  buffer?: GPUBuffer;
  /** Where in `buffer` the target starts, in bytes. */
  offset?: number;
}

export const CREATE_TARGET_OPTIONS = ["label", "layers", "buffer", "offset"];

export interface TargetOptions extends CreateTargetOptions {
  label: string;
  format: VertexFormat;
  outputTopology: OutputTopology;
  /** In vertices. */
  capacity: number;
}

/** Both add up over appends. They differ exactly when the target has overflowed. */
export interface Counters {
  /** Complete primitives, whether or not they fitted: Direct3D's "storage needed". */
  primitivesGenerated: number;
  primitivesWritten: number;
}

/** `gs_Filled` in kernels/common.wgsl. */
export const STATE_BYTES = 32;
/** `gs_Tally` in kernels/tally.wgsl, which begins with that. */
const TALLY_BYTES = 2 * STATE_BYTES + 16 + 8 * MOST_GROUPS;

/** What a stage must know of a target, and its user need not. A destroyed target has no entry. */
const live = new WeakMap<
  StreamTarget,
  { device: GPUDevice; waiting: WaitingRuns; sort?: LayerSort }
>();

/** The pieces of each target that has several. */
export const split = new WeakMap<object, StreamTarget[]>();

export function checkUsable(target: StreamTarget, device: GPUDevice): void {
  if (!live.has(target)) throw new GeometryError(`"${target.label}" has been destroyed.`);
  // The queues are compared because a device may be wrapped.
  const owner = live.get(target)!.device;
  if (owner !== device && owner.queue !== device.queue) {
    throw new GeometryError(`"${target.label}" belongs to another device.`);
  }
}

export function waitingRuns(target: StreamTarget): WaitingRuns | undefined {
  return live.get(target)?.waiting;
}

/** After some runs: sorts each of their targets that has layers, once. */
export function sortLayers(encoder: GPUCommandEncoder, runs: { target: StreamTarget }[]): void {
  const sorts = new Set(runs.map(({ target }) => live.get(target)?.sort));
  for (const sort of sorts) sort?.record(encoder);
}

/** Where a geometry stage writes: a buffer of fixed capacity that knows how full it is. */
export class StreamTarget {
  readonly label: string;
  readonly format: VertexFormat;
  readonly capacity: number;
  readonly layers?: Layers;
  /** The topology to draw it with. */
  readonly topology: "point-list" | "line-list" | "triangle-list";
  readonly verticesPerPrimitive: number;
  /** Absent from a target in several pieces. */
  #whole?: { binding: Required<GPUBufferBinding>; indirect: GPUBuffer };
  #device: GPUDevice;
  #ownsBuffer: boolean;
  #idleStaging: GPUBuffer[] = [];

  constructor(device: GPUDevice, options: TargetOptions) {
    const known = [...CREATE_TARGET_OPTIONS, "format", "outputTopology", "capacity"];
    checkFields("A target's options", options, known);
    const { label, format, outputTopology, capacity, buffer, offset = 0 } = options;
    checkType("format", format, VertexFormat);
    checkChoice("outputTopology", outputTopology, OUTPUT_TOPOLOGIES);
    checkInteger("capacity", capacity, 0, Number.MAX_SAFE_INTEGER);
    if (options.layers !== undefined) checkLayers(options.layers, format);
    checkCapacity(device, capacity, format.stride);
    const size = Math.max(1, capacity) * format.stride;
    if (buffer !== undefined) checkRoom(device, { buffer, offset, size });
    else if (offset !== 0) throw new GeometryError("A target's offset needs a buffer.");
    this.#device = device;
    this.#ownsBuffer = !buffer;
    this.label = label;
    this.format = format;
    this.capacity = capacity;
    this.layers = options.layers;
    this.topology = OUTPUT_TOPOLOGIES[outputTopology].storedAs;
    this.verticesPerPrimitive = OUTPUT_TOPOLOGIES[outputTopology].size;
    if (size > bindingLimit(device)) {
      const create = (range: object) => new StreamTarget(device, { ...options, ...range });
      split.set(this, createPieces(device, options, create));
      live.set(this, { device, waiting: new WaitingRuns() });
      return;
    }

    const { VERTEX, STORAGE, INDIRECT, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const usage = VERTEX | STORAGE | COPY_SRC | COPY_DST;
    const binding = { buffer: buffer ?? device.createBuffer({ label, size, usage }), offset, size };
    const indirect = device.createBuffer({
      label: `${label} count`,
      size: TALLY_BYTES,
      usage: INDIRECT | STORAGE | UNIFORM | COPY_SRC,
    });
    this.#whole = { binding, indirect };
    const sort = options.layers && new LayerSort(device, this, options.layers);
    live.set(this, { device, waiting: new WaitingRuns(), sort });
  }

  get buffer(): GPUBuffer {
    return this.#single("buffer").binding.buffer;
  }

  /** The part of `buffer` that is the target's, as a bind group takes it. */
  get binding(): Required<GPUBufferBinding> {
    return this.#single("binding").binding;
  }

  /** Starts with the arguments of `drawIndirect`. */
  get indirect(): GPUBuffer {
    return this.#single("indirect").indirect;
  }

  /** In order. There are several if the target is larger than a storage binding. */
  get pieces(): Piece[] {
    return (split.get(this) ?? [this])
      .map(({ buffer, binding, indirect, capacity }) => ({ buffer, binding, indirect, capacity }));
  }

  /** Field n of `VertexOut` is `@location(n)`, with one more for each further column or element. */
  get layout(): GPUVertexBufferLayout {
    return this.format.layout;
  }

  /**
   * The `vertex` of a render pipeline that draws this target. `clipPosition` names a field, by
   * default the `@builtin(position)`. The fragment shader finds the fields at their locations.
   */
  vertexStage(clipPosition?: string): GPUVertexState {
    return vertexStageFor(this.#device, this.label, this.format, clipPosition);
  }

  /** Direct3D's DrawAuto: draws what the target holds, or one layer, with no count on the CPU. */
  draw(pass: GPURenderPassEncoder | GPURenderBundleEncoder, layer?: number): void {
    checkUsable(this, this.#device);
    if (!this.#whole) return split.get(this)!.forEach((piece) => piece.draw(pass, layer));
    const { sort } = live.get(this)!;
    if (layer !== undefined && !sort) throw new GeometryError(`"${this.label}" has no layers.`);
    checkUsage(this.buffer, "VERTEX", "drawn");
    pass.setVertexBuffer(0, this.buffer, this.binding.offset, this.binding.size);
    if (layer === undefined) pass.drawIndirect(this.indirect, 0);
    else sort!.draw(pass, layer);
  }

  /** The counters after all work submitted so far. Frames can go on while this waits. */
  async readCounters(): Promise<Counters> {
    checkUsable(this, this.#device);
    if (!this.#whole) return readCountersOf(split.get(this)!);
    const staging = this.#idleStaging.pop() ?? this.#staging("counters", STATE_BYTES);
    await copyAndMap(this.#device, staging, (encoder) => {
      encoder.copyBufferToBuffer(this.indirect, 0, staging, 0, STATE_BYTES);
    });
    const [vertices, , , , low, high, runs] = new Uint32Array(staging.getMappedRange());
    staging.unmap();
    if (live.has(this)) this.#idleStaging.push(staging);
    else staging.destroy();
    waitingRuns(this)?.noteFinished(runs);
    return {
      primitivesGenerated: high * 2 ** 32 + low,
      primitivesWritten: vertices / this.verticesPerPrimitive,
    };
  }

  /** The bytes of the vertices that the work submitted so far has stored, whatever happens next. */
  async readBytes(): Promise<ArrayBuffer> {
    checkUsable(this, this.#device);
    if (!this.#whole) {
      return joinBytes(await Promise.all(split.get(this)!.map((piece) => piece.readBytes())));
    }
    checkUsage(this.buffer, "COPY_SRC", "read");
    // The count is not known yet, and by the time it is the vertices may be gone. So all are copied.
    const staging = this.#staging("vertices", this.binding.size);
    try {
      const [{ primitivesWritten }] = await Promise.all([
        this.readCounters(),
        copyAndMap(this.#device, staging, (encoder) => {
          encoder.copyBufferToBuffer(this.buffer, this.binding.offset, staging, 0, staging.size);
        }),
      ]);
      const size = primitivesWritten * this.verticesPerPrimitive * this.format.stride;
      return size === 0 ? new ArrayBuffer(0) : staging.getMappedRange(0, size).slice(0);
    } finally {
      staging.destroy();
    }
  }

  /** The stored vertices, each as a flat list of numbers. */
  async readVertices(): Promise<number[][]> {
    return this.format.unpack(await this.readBytes());
  }

  destroy(): void {
    waitingRuns(this)?.clear();
    live.get(this)?.sort?.destroy();
    live.delete(this);
    if (!this.#whole) return split.get(this)!.forEach((piece) => piece.destroy());
    if (this.#ownsBuffer) this.buffer.destroy();
    for (const buffer of [this.indirect, ...this.#idleStaging]) buffer.destroy();
  }

  #single(member: string) {
    if (this.#whole) return this.#whole;
    throw new GeometryError(
      `"${this.label}" is in pieces, each with its own ${member}; use pieces.`,
    );
  }

  #staging(role: string, size: number): GPUBuffer {
    const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
    return this.#device.createBuffer({ label: `${this.label} ${role}`, size, usage });
  }
}

async function readCountersOf(pieces: StreamTarget[]): Promise<Counters> {
  const all = await Promise.all(pieces.map((piece) => piece.readCounters()));
  return {
    ...all[0],
    primitivesWritten: all.reduce((sum, each) => sum + each.primitivesWritten, 0),
  };
}
