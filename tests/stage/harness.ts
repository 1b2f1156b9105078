import {
  type BufferInput,
  type GeometryRun,
  GeometryStage,
  type StageOptions,
  type StreamTarget,
} from "../../shared/geometry/mod.ts";
import { bufferWith } from "../../shared/gpu/resources.ts";
import { standIn } from "../../shared/gpu/stand-in.ts";
import { isOpenGl } from "../../shared/course/machine/adapter.ts";
import { testDevice } from "../../shared/testing/gpu.ts";
import { replaceMethod } from "../../shared/testing/replace.ts";

export const device: GPUDevice = await testDevice();

// OpenGL takes a minute to compile each tiled kernel, so there those tests show as ignored.
export const WRITES = [
  { name: "direct", tiled: false, ignore: false },
  { name: "tiled", tiled: true, ignore: await isOpenGl(device) },
];

/** Takes points of one `u32` and emits points of one `u32`. */
export function pointShader(body: string, declarations = ""): string {
  return `struct VertexIn { value: u32 }
struct VertexOut { value: u32 }
fn geometry(v: array<VertexIn, 1>, primitive: u32, instance: u32) {
  ${body}
}
${declarations}`;
}

export const COPY: string = pointShader("emit(VertexOut(v[0].value));");
const POINTS = { inputTopology: "point-list", outputTopology: "point-list" } as const;

export function makeStage(code: string, options: Partial<StageOptions> = {}, on = device) {
  return new GeometryStage(on, { ...POINTS, code, file: "a.wgsl", maxVertices: 4, ...options });
}

/**
 * Stands in for a compiler that disagrees with itself: `EMITTING` is true only where vertices are
 * kept, or with `inKernel` throughout the emit kernel.
 */
export function twoFacedStage(
  code: string,
  options?: Parameters<typeof makeStage>[1],
  inKernel = false,
): GeometryStage {
  using _twoFaced = replaceMethod(device, "createShaderModule", (compile, descriptor) => {
    const { label, code } = descriptor as GPUShaderModuleDescriptor;
    const emitting = inKernel ? String(code.includes("fn gs_emit")) : "gs_keeps";
    return compile({ label, code: code.replaceAll("EMITTING", emitting) });
  });
  return makeStage(code, options);
}

/** The test device with some properties replaced, and a log of the calls made on it. */
export function disguised(replaced: object = {}) {
  // With a queue of its own, it shares no kernel with earlier stages.
  replaced = { queue: standIn(device.queue, {}), ...replaced };
  const calls: Record<string, unknown>[] = [];
  const get = (_: GPUDevice, name: string) => {
    const value = Reflect.get(name in replaced ? replaced : device, name);
    if (typeof value !== "function") return value;
    return (argument: object) => (calls.push({ name, ...argument }), value.call(device, argument));
  };
  return { device: new Proxy(device, { get }), calls };
}

/** For `disguised`: a stage then works as it does on a GPU, whatever the adapter. */
export const AS_GPU = {
  adapterInfo: { vendor: "", architecture: "", device: "", description: "A graphics card" },
};

export function storage(data: ArrayBufferView): GPUBuffer {
  return bufferWith(device, "test data", GPUBufferUsage.STORAGE, data);
}

export function words(values: ArrayLike<number>): BufferInput {
  return { buffer: storage(Uint32Array.from(values)), count: values.length };
}

/** Records all the runs in one encoder. */
export async function submit(stage: GeometryStage, ...runs: GeometryRun[]): Promise<void> {
  await stage.ready;
  const encoder = device.createCommandEncoder();
  for (const run of runs) stage.run(encoder, run);
  device.queue.submit([encoder.finish()]);
}

export const values = async (target: StreamTarget) => (await target.readVertices()).flat();
export const range = (length: number) => Array.from({ length }, (_, i) => i);

/** Gives whole numbers below its argument, the same ones for the same seed. */
export function seededIntegers(seed: number): (below: number) => number {
  return (below) => {
    seed = Math.imul(seed, 747796405) + 2891336453 >>> 0;
    const word = Math.imul(seed >>> (seed >>> 28) + 4 ^ seed, 277803737);
    return ((word >>> 22 ^ word) >>> 0) % below;
  };
}
