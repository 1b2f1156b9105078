// The one device that all the demos of a page share.
import { CourseError } from "../../../shared/errors.ts";
import { type Gpu, NoAdapterError, openGpu } from "../../../shared/gpu/device.ts";

// A shader that hangs the GPU loses every new device too, so recovery has to stop somewhere.
const MAX_LOSSES = 3;
const LOSS_MEMORY_MS = 30_000;

let opening: Promise<Gpu> | undefined;
let losses: number[] = [];

/**
 * The page's device. Once that is lost, the next call opens another. With no WebGPU it rejects with
 * a `NoAdapterError`, and the page's notice says why.
 */
export function pageGpu(): Promise<Gpu> {
  return opening ??= open().catch((error) => {
    opening = undefined;
    // The notice looks once, as the page opens, but an adapter can also go with a lost device.
    if (error instanceof NoAdapterError) document.documentElement.dataset.noWebgpu ??= "adapter";
    throw error;
  });
}

async function open(): Promise<Gpu> {
  losses = losses.filter((at) => performance.now() - at < LOSS_MEMORY_MS);
  if (losses.length >= MAX_LOSSES) {
    throw new CourseError("The graphics device keeps being lost. Reload the page to try again.");
  }
  const gpu = await openGpu();
  gpu.device.lost.then(() => {
    losses.push(performance.now());
    opening = undefined;
  });
  return gpu;
}
