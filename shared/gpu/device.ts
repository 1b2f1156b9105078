import { ExplainedError } from "../explained-error.ts";
import { adapterName, isSoftware } from "./adapter-info.ts";

export interface Gpu {
  device: GPUDevice;
  /** The adapter's name, for people. */
  adapter: string;
  /** A software adapter: correct, but its timings say nothing about a graphics card. */
  isSoftware: boolean;
}

export class NoAdapterError extends ExplainedError {}

/** Opens a device with WebGPU's default limits, unless `describe` asks the adapter for more. */
export async function openGpu(
  describe: (adapter: GPUAdapter) => GPUDeviceDescriptor = () => ({}),
): Promise<Gpu> {
  if (!navigator.gpu) throw new NoAdapterError("This browser has no WebGPU.");
  // Firefox 140, with WebGPU switched on, rejects where the specification gives null.
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" })
    .catch(() => null);
  if (!adapter) throw new NoAdapterError("WebGPU found no graphics adapter.");

  return {
    device: await adapter.requestDevice({ label: "course", ...describe(adapter) }),
    adapter: adapterName(adapter.info),
    isSoftware: isSoftware(adapter.info),
  };
}
