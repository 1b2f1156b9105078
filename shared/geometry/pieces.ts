// A target too large for one storage binding is made of smaller ones. A run is repeated for each of
// these pieces, which counts all the output but keeps only its own range.
import { bindingLimit } from "../gpu/binding-limit.ts";
import { GeometryError } from "./limits.ts";
import type { VertexFormat } from "./vertex-format.ts";

/** Part of a target, with whole primitives. */
export interface Piece {
  buffer: GPUBuffer;
  binding: Required<GPUBufferBinding>;
  indirect: GPUBuffer;
  capacity: number;
}

/** A multiple of so many vertices ends between primitives of any list, and on a 256-byte boundary. */
const GRAIN = 192;

const starts = new WeakMap<object, number>();

/** The vertices that come before a piece in its target. For anything else, 0. */
export function startOf(piece: object): number {
  return starts.get(piece) ?? 0;
}

/** The most bytes that a target can hold. */
export function targetLimit(device: GPUDevice): number {
  return Math.max(2 ** 31, bindingLimit(device));
}

export function checkCapacity(device: GPUDevice, capacity: number, stride: number): void {
  if (capacity * stride <= targetLimit(device)) return;
  throw new GeometryError(
    `A target of ${capacity} vertices needs ${capacity * stride} bytes, but may hold at most ` +
      `${targetLimit(device)}.`,
  );
}

export function createPieces<Target extends Piece>(
  device: GPUDevice,
  options: { capacity: number; format: VertexFormat; buffer?: GPUBuffer; offset?: number },
  create: (range: { capacity: number; offset?: number }) => Target,
): Target[] {
  const { capacity, format: { stride }, buffer, offset = 0 } = options;
  // To read a piece takes over 4 bytes of working space a vertex, which must fit a binding too.
  const each = GRAIN * Math.floor(bindingLimit(device) / Math.max(stride, 8) / GRAIN);
  return Array.from({ length: Math.ceil(capacity / each) }, (_, n) => {
    const piece = create({
      capacity: Math.min(each, capacity - n * each),
      offset: buffer && offset + n * each * stride,
    });
    starts.set(piece, n * each);
    return piece;
  });
}

export function joinBytes(parts: ArrayBuffer[]): ArrayBuffer {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(new Uint8Array(part), at);
    at += part.byteLength;
  }
  return whole.buffer;
}
