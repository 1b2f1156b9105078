// Checks a run's input, and puts it in the terms of the kernels.
import { bindingLimit } from "../gpu/binding-limit.ts";
import { checkMultiple, type FetchPlan } from "./fetch-plan.ts";
import { scalarCount, typeName } from "./field.ts";
import {
  checkBinding,
  checkChoice,
  checkFields,
  checkInteger,
  checkType,
  GeometryError,
} from "./limits.ts";
import { checkUsable, StreamTarget } from "./target.ts";
import type { VertexFormat } from "./vertex-format.ts";

export type VertexBuffer = GPUBuffer | { buffer: GPUBuffer; offset?: number };

/** A draw call. Its buffers need `STORAGE` usage. Sizes are in bytes, in multiples of 4. */
export interface BufferInput {
  /** Short for `buffers: [buffer]`. */
  buffer?: GPUBuffer;
  /** One for each of the stage's `buffers`. Those that the shader does not read may be left out. */
  buffers?: readonly (VertexBuffer | null | undefined)[];
  /** Only for a stage with no `buffers`. By default that of its `attributeFormat`. */
  stride?: number;
  /** Likewise: where each field lies in a vertex, by name. By default packed, in order. */
  offsets?: Record<string, number>;
  /** An index of all ones is the cut index. */
  indices?: { buffer: GPUBuffer; format: GPUIndexFormat };
  /** The first vertex, or with indices the first index. 0 by default. */
  first?: number;
  /** The number of vertices, or with indices the number of indices. */
  count: number;
  /** Added to each index but the cut index. */
  baseVertex?: number;
  /** How often the input is drawn, 1 by default. */
  instanceCount?: number;
  firstInstance?: number;
}

/** Either kind of input, checked. */
export interface ResolvedInput {
  /** One for each buffer of the `FetchPlan`. */
  vertices: GPUBuffer[];
  indices?: GPUBuffer;
  /** The count of a target, which only the GPU knows. `count` is then its capacity. */
  filled?: GPUBuffer;
  first: number;
  /** 0 if there are no instances. */
  count: number;
  /** 0 with no indices. */
  indexBytes: number;
  baseVertex: number;
  instanceCount: number;
  firstInstance: number;
  /** The words of `gs_run.fetch`. */
  fetch: number[];
}

const MAX_U32 = 2 ** 32 - 1;
const INDEX_BYTES = { uint16: 2, uint32: 4 };
const INPUT_FIELDS =
  "buffer buffers count first stride offsets indices baseVertex instanceCount firstInstance"
    .split(" ");

export function resolveInput(
  device: GPUDevice,
  input: BufferInput | StreamTarget,
  plan: FetchPlan,
): ResolvedInput {
  if (!(input instanceof StreamTarget)) return resolveDraw(device, input, plan);

  checkUsable(input, device);
  const draw = { buffer: input.buffer, count: input.capacity, ...matchTarget(input.format, plan) };
  return { ...resolveDraw(device, draw, plan), filled: input.indirect };
}

/** A target is read by the names of its fields, or else as the stage's `buffers` describe it. */
function matchTarget(format: VertexFormat, plan: FetchPlan): Partial<BufferInput> {
  const { stride, offsets } = format;
  if (!plan.isPacked) {
    if (plan.buffers.every((buffer) => buffer.slot === 0 && buffer.stride === stride)) return {};
    throw new GeometryError(`To read a target, buffers must be one, of arrayStride ${stride}.`);
  }
  for (const field of plan.format.fields) {
    const stored = format.fields.find(({ name }) => name === field.name);
    if (stored && typeName(stored) === typeName(field)) continue;
    throw new GeometryError(
      `The shader needs ${field.name}: ${typeName(field)}, but the input holds ${format}.`,
    );
  }
  return { stride, offsets };
}

function resolveDraw(device: GPUDevice, input: BufferInput, plan: FetchPlan): ResolvedInput {
  checkFields("The input", input, INPUT_FIELDS);
  const { indices, first = 0, baseVertex = 0, instanceCount = 1, firstInstance = 0 } = input;
  checkInteger("first", first, 0);
  checkInteger("count", input.count, 0, MAX_U32 - first);
  checkInteger("firstInstance", firstInstance, 0);
  checkInteger("instanceCount", instanceCount, 0, MAX_U32 - firstInstance);
  checkInteger("baseVertex", baseVertex, -(2 ** 31), 2 ** 31 - 1);
  const count = instanceCount && input.count;

  let indexBytes = 0;
  if (indices !== undefined) {
    checkFields("indices", indices, ["buffer", "format"]);
    checkType("The index buffer", indices.buffer, GPUBuffer);
    checkChoice("The index format", indices.format, INDEX_BYTES);
    indexBytes = INDEX_BYTES[indices.format];
    const indexWords = Math.ceil((first + count) * indexBytes / 4);
    if (count > 0) checkReadable(device, "index buffer", indices.buffer, 4 * indexWords);
  } else if (baseVertex) throw new GeometryError("baseVertex needs indices; use first.");

  const given = givenBuffers(input, plan);
  const packing = resolvePacking(input, plan);
  const fetch: number[] = [];
  const vertices = plan.buffers.map((fetched) => {
    const { slot, perInstance } = fetched;
    const { stride, end } = packing ?? fetched;
    const name = input.buffers || !plan.isPacked ? `buffers[${slot}]` : "buffer";
    const { buffer, offset } = resolveBuffer(`The input's ${name}`, given[slot]);
    // Only the GPU sees the indices, so any of the buffer may be read, and it is told the limit.
    const elements = perInstance ? firstInstance + instanceCount : first + count;
    const isIndexed = indices && !perInstance && stride > 0;
    const bytes = isIndexed ? buffer.size : offset + (elements - 1) * stride + end;
    if (count > 0) checkReadable(device, "vertex buffer", buffer, bytes);
    const limit = stride ? Math.max(0, Math.floor((buffer.size - offset - end) / stride) + 1) : 1;
    fetch.push(offset / 4, stride / 4, Math.min(limit, MAX_U32), 0);
    return buffer;
  });
  if (packing) fetch.push(...packing.offsetWords);

  return {
    vertices,
    indices: indices?.buffer,
    indexBytes,
    fetch,
    first,
    count,
    baseVertex,
    instanceCount,
    firstInstance,
  };
}

function givenBuffers({ buffer, buffers }: BufferInput, { slots }: FetchPlan) {
  if (buffers === undefined) return [buffer];
  if (buffer) throw new GeometryError("The input takes buffer or buffers, not both.");
  checkType("The input's buffers", buffers, Array);
  checkInteger("The number of the input's buffers", buffers.length, 0, slots);
  return buffers;
}

function resolveBuffer(name: string, given?: VertexBuffer | null) {
  if (!(given instanceof Object && "buffer" in given)) given = { buffer: given! };
  else checkFields(name, given, ["buffer", "offset"]);
  const { buffer, offset = 0 } = given;
  checkType(name, buffer, GPUBuffer);
  checkMultiple("A vertex buffer's offset", offset, 4);
  return { buffer, offset };
}

/** Where the fields lie, for a stage with no `buffers`. */
function resolvePacking(input: BufferInput, { isPacked, format, buffers }: FetchPlan) {
  if (!isPacked && (input.stride ?? input.offsets) !== undefined) {
    throw new GeometryError("The stage has buffers, so its input takes no stride or offsets.");
  }
  if (!isPacked || buffers.length === 0) return undefined;
  const { stride = format.stride, offsets = format.offsets } = input;
  checkMultiple("The stride", stride, 4, 4);
  let end = 0;
  const offsetWords = format.fields.map((field) => {
    const { name } = field;
    if (!Object.hasOwn(offsets ?? {}, name)) {
      const known = Object.keys(offsets ?? {}).join(", ");
      throw new GeometryError(
        `The shader reads a field ${name}, but the input has only: ${known}.`,
      );
    }
    checkMultiple(`The offset of ${name}`, offsets[name], 4);
    end = Math.max(end, offsets[name] + 4 * scalarCount(field));
    return offsets[name] / 4;
  });
  return { stride, end, offsetWords };
}

function checkReadable(device: GPUDevice, role: string, buffer: GPUBuffer, bytes: number): void {
  const name = () => `The ${role}${buffer.label ? ` "${buffer.label}"` : ""}`;
  if (!(buffer.usage & GPUBufferUsage.STORAGE)) {
    throw new GeometryError(`${name()} needs STORAGE usage for the geometry stage to read it.`);
  }
  if (bytes > buffer.size) {
    throw new GeometryError(`${name()} holds ${buffer.size} bytes, but the run reads ${bytes}.`);
  }
  if (bytes > bindingLimit(device)) checkBinding(device, name(), bytes);
}
